using BepInEx;
using BepInEx.Configuration;
using RiskOfOptions.OptionConfigs;
using RiskOfOptions.Options;

// A model of Risk of Options: the names and shapes of the members that the plugin finds by reflection.

namespace RiskOfOptions
{
    [BepInPlugin("com.rune580.riskofoptions", "Risk of Options", "2.8.0")]
    internal sealed class OptionsPlugin : BaseUnityPlugin;

    internal static class ModSettingsManager
    {
        internal static readonly List<(BaseOption Option, string Mod)> Added = [];

        public static void AddOption(BaseOption option) => throw new InvalidOperationException($"The calling assembly of {option} is no plugin.");

        public static void AddOption(BaseOption option, string modGuid, string modName) => Added.Add((option, $"{modGuid} {modName}"));
    }
}

namespace RiskOfOptions.OptionConfigs
{
    internal class SliderConfig
    {
        public float min = 0, max = 100;
    }

    internal sealed class StepSliderConfig : SliderConfig
    {
        public float increment = 1;

        public override string ToString() => $" from {min} to {max} by {increment}";
    }

    internal sealed class IntSliderConfig
    {
        public int min = 0, max = 100;

        public override string ToString() => $" from {min} to {max}";
    }
}

namespace RiskOfOptions.Options
{
    internal abstract class BaseOption(ConfigEntryBase entry, object? config = null)
    {
        /// <summary>What the screen's "revert" goes back to.</summary>
        private readonly object original = entry.BoxedValue;

        internal ConfigEntryBase Entry => entry;

        public override string ToString() => $"{entry.Definition.Section}.{entry.Definition.Key}: {GetType().Name} at {original}{config}";
    }

    internal sealed class CheckBoxOption(ConfigEntry<bool> entry) : BaseOption(entry);

    internal sealed class StepSliderOption(ConfigEntry<float> entry, StepSliderConfig config) : BaseOption(entry, config);

    internal sealed class IntSliderOption(ConfigEntry<int> entry, IntSliderConfig config) : BaseOption(entry, config);

    internal sealed class ChoiceOption(ConfigEntryBase entry) : BaseOption(entry.SettingType.IsEnum ? entry : throw new InvalidCastException());

    internal sealed class KeyBindOption(ConfigEntry<KeyboardShortcut> entry) : BaseOption(entry);
}
