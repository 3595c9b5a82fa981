using System.Globalization;
using System.Text.RegularExpressions;
using BepInEx.Configuration;

namespace Lootstone;

/// <summary>The core's settings as typed BepInEx entries, from which menus and mod managers make switches and sliders.</summary>
internal sealed class Entries
{
    /// <summary>With three digits after it, a comma might part thousands.</summary>
    private static readonly Regex DecimalComma = new(@",(?=\d{1,2}$)");

    private readonly ConfigFile config;

    internal Entries(ConfigFile config)
    {
        this.config = config;
        Release.AddSettings(this);
    }

    internal List<ConfigEntryBase> All { get; } = [];

    internal static List<(string Name, string Value)> Lines(IEnumerable<ConfigEntryBase> entries) =>
        [.. entries.Select(entry => (Name(entry), entry.BoxedValue as string ?? entry.GetSerializedValue()))];

    /// <summary>True if the entry now holds just what the text says. If not, it holds the nearest allowed value, or stays as it was.</summary>
    internal static bool Set(ConfigEntryBase entry, string text)
    {
        var isNumber = float.TryParse(DecimalComma.Replace(text, "."), NumberStyles.Float, CultureInfo.InvariantCulture, out var number) && float.IsFinite(number);
        object? value = entry.DefaultValue switch
        {
            bool when bool.TryParse(text, out var isOn) => isOn,
            float when isNumber => number,
            int when isNumber && number == (int)number => (int)number,
            Enum => Enum.GetValues(entry.SettingType).Cast<object>().FirstOrDefault(choice => text.Equals(choice.ToString(), StringComparison.OrdinalIgnoreCase)),
            // BepInEx would save these with a backslash before them.
            string when text.IndexOfAny(['\\', '\t']) < 0 => text,
            _ => null,
        };
        if (value != null) entry.BoxedValue = value;
        return entry.BoxedValue.Equals(value);
    }

    internal ConfigEntryBase? Find(string name) => All.Find(entry => Name(entry).Equals(name, StringComparison.OrdinalIgnoreCase));

    internal void Add<T>(string section, string key, T value, string about, AcceptableValueBase? range = null) =>
        All.Add(config.Bind(section, key, value, new ConfigDescription(about, range)));

    private static string Name(ConfigEntryBase entry) => $"{entry.Definition.Section}.{entry.Definition.Key}";
}
