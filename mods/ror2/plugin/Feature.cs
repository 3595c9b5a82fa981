namespace Lootstone;

/// <summary>A part of the mod that a fault turns off, while the rest and the game run on.</summary>
internal sealed class Feature<T>(Action<string> reportOff) where T : class
{
    /// <summary>For a part that the core does not know of.</summary>
    internal Feature(string name) : this(cause => Plugin.Log.LogError($"{name} is off: {cause}"))
    {
    }

    internal T? Part { get; private set; }

    /// <summary>It starts only if the game has every member that <typeparamref name="T"/> and its helpers use.</summary>
    internal void Start(Func<T> create, params Type[] helpers)
    {
        try
        {
            Linker.Link([typeof(T), .. helpers]);
            Part = create();
        }
        catch (Exception fault)
        {
            NoteOff(fault);
        }
    }

    internal void Run(Action<T> work)
    {
        try
        {
            if (Part != null) work(Part);
        }
        catch (Exception fault)
        {
            // Unlike a member that is missing at start-up, this can't be mended from its message alone.
            Plugin.Log.LogError(fault.ToString());
            NoteOff(fault);
            Stop();
        }
    }

    internal void Stop()
    {
        var stopped = Part as IDisposable;
        Part = null;
        stopped?.Dispose();
    }

    private void NoteOff(Exception fault)
    {
        Faults.Outages.Add(Faults.Cause(fault));
        reportOff(Faults.Cause(fault));
    }
}
