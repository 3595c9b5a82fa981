using System.Reflection;

namespace UnityEngine;

/// <summary>Unity's frame loop, which calls its messages by name and outlives whatever they throw.</summary>
internal static class Engine
{
    private static readonly Dictionary<(Type, string), MethodInfo?> Messages = [];
    private static readonly Queue<Component> Unstarted = [];

    internal static readonly List<GameObject> Scene = [];
    internal static readonly Queue<GameObject> Doomed = [];
    internal static readonly List<Exception> Uncaught = [];
    /// <summary>The tests put the patches in between.</summary>
    internal static Action<MethodBase, object, object[]> Call = (method, instance, arguments) => method.Invoke(instance, arguments);
    internal static long Milliseconds;
    internal static float StepSeconds;

    internal static GameObject Activate(GameObject created)
    {
        Scene.Add(created);
        created.Components.ForEach(component => Send(component, "Awake"));
        created.Components.ForEach(component => Send(component, "OnEnable"));
        created.Components.ForEach(Unstarted.Enqueue);
        return created;
    }

    internal static void BeginFrame(int milliseconds)
    {
        Milliseconds += milliseconds;
        StepSeconds = milliseconds / 1000f;
        foreach (var component in Scene.SelectMany(found => found.Components).ToArray()) Send(component, "FixedUpdate");
        while (Unstarted.TryDequeue(out var component)) Send(component, "Start");
    }

    internal static void EndFrame()
    {
        while (Doomed.TryDequeue(out var doomed))
        {
            if (!Scene.Remove(doomed)) continue;
            doomed.Components.ForEach(component => Send(component, "OnDisable"));
            doomed.Components.ForEach(component => Send(component, "OnDestroy"));
            doomed.Components.ForEach(component => component.Destroyed = true);
            doomed.Destroyed = true;
        }
    }

    internal static void Send(Component component, string message, params object[] arguments)
    {
        var key = (component.GetType(), message);
        if (!Messages.TryGetValue(key, out var method))
        {
            Messages[key] = method = component.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic | BindingFlags.Public);
        }
        try
        {
            if (component && method != null) Call(method, component, arguments);
        }
        catch (TargetInvocationException thrown)
        {
            Uncaught.Add(thrown.InnerException);
        }
    }
}
