using System.Diagnostics.CodeAnalysis;

namespace UnityEngine;

public class Object
{
    private static int lastId;
    private int id = --lastId;

    internal bool Destroyed;

    public static implicit operator bool([NotNullWhen(true)] Object? exists) => exists is { Destroyed: false };

    public string name { get; set; } = "";

    public int GetInstanceID() => id;

    public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object
    {
        var prefab = original as GameObject ?? throw new ArgumentException("The Object you want to instantiate is null.");
        var copy = new GameObject(position) { name = $"{prefab.name}(Clone)" };
        copy.transform.rotation = rotation;
        foreach (var part in prefab.Components)
        {
            var clone = (Component)part.MemberwiseClone();
            ((Object)clone).id = --lastId;
            copy.Add(clone);
        }
        return (T)(Object)Engine.Activate(copy);
    }

    /// <summary>Disables its scripts at once. The rest takes effect at the frame's end.</summary>
    public static void Destroy(Object obj)
    {
        foreach (var script in ((GameObject)obj).Components.OfType<Behaviour>()) script.enabled = false;
        Engine.Doomed.Enqueue((GameObject)obj);
    }

    internal T IfAlive<T>(T value) => Destroyed ? throw new NullReferenceException("The object has been destroyed.") : value;
}

public class ScriptableObject : Object;

public sealed class GameObject : Object
{
    private readonly Transform place = new();

    internal readonly List<Component> Components = [];

    /// <summary>An object is a prefab until the engine activates it.</summary>
    internal GameObject(Vector3 position = default, params Component[] components)
    {
        place.position = position;
        place.Owner = this;
        Array.ForEach(components, Add);
    }

    public Transform transform => IfAlive(place);

    public T GetComponent<T>()
    {
        foreach (var component in IfAlive(Components))
        {
            if (component is T found) return found;
        }
        return default!;
    }

    public T[] GetComponents<T>() => [.. IfAlive(Components).OfType<T>()];

    public T AddComponent<T>() where T : Component
    {
        var added = Activator.CreateInstance<T>();
        Add(added);
        return added;
    }

    internal void Add(Component component)
    {
        component.Owner = this;
        Components.Add(component);
    }
}

public class Component : Object
{
    internal GameObject Owner = null!;

    public GameObject gameObject => IfAlive(Owner);
    public Transform transform => gameObject.transform;

    public T GetComponent<T>() => gameObject.GetComponent<T>();
}

public class Transform : Component
{
    public Vector3 position { get; set; }
    public Quaternion rotation { get; set; }
    public Transform? parent { get; set; }
}

public class Behaviour : Component
{
    public bool enabled { get; set; } = true;
}

public class MonoBehaviour : Behaviour;
