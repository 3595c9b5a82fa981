using System.Reflection;
using BepInEx.Bootstrap;
using BepInEx.Configuration;
using BepInEx.Logging;
using UnityEngine;

[assembly: AssemblyVersion("5.4.21.0")]

namespace BepInEx;

[AttributeUsage(AttributeTargets.Class)]
public class BepInPlugin(string GUID, string Name, string Version) : Attribute
{
    internal readonly string Guid = GUID, Title = Name;
    internal readonly Version Number = new(Version);
}

[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
public class BepInDependency(string DependencyGUID, BepInDependency.DependencyFlags Flags = BepInDependency.DependencyFlags.HardDependency) : Attribute
{
    internal readonly string? Required = Flags == DependencyFlags.HardDependency ? DependencyGUID : null;

    [Flags]
    public enum DependencyFlags { HardDependency = 1, SoftDependency = 2 }
}

public class PluginInfo
{
    public string Location { get; internal set; } = "";
    public BaseUnityPlugin? Instance { get; internal set; }
}

public static class Paths
{
    public static string BepInExRootPath { get; internal set; } = "";
    public static string ConfigPath { get; internal set; } = "";
}

public abstract class BaseUnityPlugin : MonoBehaviour
{
    protected BaseUnityPlugin()
    {
        var guid = GetType().GetCustomAttribute<BepInPlugin>().Guid;
        Info = Chainloader.PluginInfos[guid];
        Config = new ConfigFile(Path.Combine(Paths.ConfigPath, guid + ".cfg"), false);
    }

    public PluginInfo Info { get; }
    public ConfigFile Config { get; }
    protected ManualLogSource Logger { get; } = new();
}
