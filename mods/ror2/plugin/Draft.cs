using BepInEx.Configuration;

namespace Lootstone;

/// <summary>BepInEx empties a file and then fills it. So it saves a draft, which takes the owner's file's place in one step.</summary>
internal static class Draft
{
    /// <summary><paramref name="bind"/> makes entries like <paramref name="entries"/> in the draft. False if nothing was written.</summary>
    internal static bool Save(string path, IEnumerable<ConfigEntryBase> entries, Func<ConfigFile, IEnumerable<ConfigEntryBase>> bind)
    {
        var draftPath = path + ".tmp";
        try
        {
            if (File.Exists(draftPath)) File.Delete(draftPath);
            var draft = new ConfigFile(draftPath, false) { SaveOnConfigSet = false };
            foreach (var (copy, entry) in bind(draft).Zip(entries, (copy, entry) => (copy, entry))) copy.BoxedValue = entry.BoxedValue;
            draft.Save();
            using (var written = new FileStream(draftPath, FileMode.Open)) written.Flush(flushToDisk: true);
            if (File.Exists(path)) File.Replace(draftPath, path, null);
            else File.Move(draftPath, path);
            return true;
        }
        catch (Exception fault) when (fault is IOException or UnauthorizedAccessException)
        {
            Faults.WarnOnce($"{path} was not written: {Faults.Cause(fault)}");
            return false;
        }
    }
}
