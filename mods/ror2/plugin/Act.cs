using UnityEngine;

namespace Lootstone;

/// <summary>One pull or move, in the steps that the core's verdicts ask for.</summary>
internal abstract class Act(string failure)
{
    /// <summary>A throw costs only this drop.</summary>
    internal void Try(LootstoneTask task)
    {
        try
        {
            if (Outcome(task) is { } outcome) Report(outcome);
        }
        catch (Exception fault)
        {
            Faults.WarnOnce(failure, fault);
            Report(LOOTSTONE_OUTCOME_FAILED);
        }
    }

    /// <summary>The drop as it is now, or null if it has gone.</summary>
    protected abstract (Component Controller, LootstoneDrop Now)? Read(ulong id);

    protected abstract uint Confirm(LootstoneDrop? now);

    /// <summary>Makes the checks and asks the vetoes. Null if none refuses.</summary>
    protected abstract uint? Refusal(LootstoneTask task, Component drop);

    protected abstract uint Perform(LootstoneTask task, Component drop);

    protected abstract void Report(uint outcome);

    /// <summary>Null if the core says to leave the drop.</summary>
    private uint? Outcome(LootstoneTask task)
    {
        while (true)
        {
            var drop = Read(task.drop);
            var verdict = Confirm(drop?.Now);
            if (verdict == LOOTSTONE_VERDICT_LEAVE) return null;
            if (verdict == LOOTSTONE_VERDICT_ACT) return Perform(task, drop!.Value.Controller);
            if (Refusal(task, drop!.Value.Controller) is { } refusal) return refusal;
        }
    }
}
