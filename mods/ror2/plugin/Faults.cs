namespace Lootstone;

/// <summary>Reports what went wrong without flooding the log.</summary>
internal static class Faults
{
    internal static readonly HashSet<string> Reported = [];

    /// <summary>Why each feature that is off went off, for the self-test.</summary>
    internal static readonly List<string> Outages = [];

    internal static string Cause(Exception fault) => fault.GetBaseException().Message.Replace('\n', ' ');

    internal static void WarnOnce(string what)
    {
        if (Reported.Add(what)) Plugin.Log.LogWarning(what);
    }

    internal static void WarnOnce(string what, Exception fault)
    {
        if (Reported.Add(what)) Plugin.Log.LogWarning($"{what}: {fault.GetBaseException()}");
    }
}
