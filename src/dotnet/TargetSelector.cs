using System;
using System.Numerics;
using System.Runtime.InteropServices;
using static FishMMO.Targeting.Native;

namespace FishMMO.Targeting
{
    /// <summary>What this machine is to an event's initiator.</summary>
    public enum Peer
    {
        /// <summary>The server.</summary>
        Server,

        /// <summary>The client that owns the initiator.</summary>
        Owner,

        /// <summary>Any other client.</summary>
        Observer,
    }

    /// <summary>
    /// What a selector is asked about. The context is the target, or else the initiator.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct EventData
    {
        /// <summary>Who acts; usually the view's caster.</summary>
        public Target? Initiator
        {
            readonly get => hasInitiator != 0 ? initiator : null;
            set => initiator = Unwrap(value, out hasInitiator);
        }
        private Target initiator;

        /// <summary>Whom the event is about.</summary>
        public Target? Target
        {
            readonly get => hasTarget != 0 ? target : null;
            set => target = Unwrap(value, out hasTarget);
        }
        private Target target;

        /// <summary>The projectile or area that raised it, if any.</summary>
        public long AbilityObject;

        /// <summary>The cast's own, which seeds the random picks.</summary>
        public uint Tick;

        /// <summary>What this machine is to the initiator.</summary>
        public Peer Peer;

        private byte hasInitiator;
        private byte hasTarget;
        private fixed uint randomState[5];
        private Reserved8 reserved;
    }

    internal enum SelectorKind { Area, Cone, Line, Nearest, Furthest, Random, Chain }

    [StructLayout(LayoutKind.Sequential)]
    internal struct SelectorSettings
    {
        internal QueryOptions Filter;
        internal SelectorKind Kind;
        internal int MaxHits;
        internal float Range;
        internal float Angle;
        internal float LineRadius;
        internal Vector3 Offset;
        internal Shape Shape;
        internal byte ByShape;
        internal byte ByHitbox;
        private Reserved8 reserved;
    }

    /// <summary>
    /// Chooses an ability's victims about a context. Any number of threads may share one.
    /// </summary>
    public abstract class TargetSelector
    {
        /// <summary>
        /// It reads <c>Mask</c>, <c>Blockers</c>, the flags, <c>Up</c>, <c>MinExposure</c>,
        /// <c>CharactersOnly</c> and <c>SkipTriggers</c>. It refuses <c>MaxHits</c>, which is the
        /// selector's own, <c>IgnoreRoot</c> and <c>Caster</c>.
        /// </summary>
        public QueryOptions Filter;

        private protected SelectorSettings settings;

        private protected TargetSelector(SelectorKind kind) =>
            Check(fishmmo_default_selector_settings(kind, out settings));

        /// <summary>
        /// Lists its targets, in its order, and returns their full number: 0 if this peer may not
        /// look. A random pick is a new draw each time for one event.
        /// </summary>
        public int SelectTargets(RewoundScene view, ref EventData eventData, Span<Hit> results) =>
            SelectTargets(view, ref eventData, results, out _);

        /// <summary>The same, and whether this peer declined to look.</summary>
        public unsafe int SelectTargets(
            RewoundScene view, ref EventData eventData, Span<Hit> results, out bool declined)
        {
            SelectorSettings selector = settings;
            selector.Filter = Filter;
            fixed (Hit* first = results)
            {
                Error error = fishmmo_select(
                    view, selector, ref eventData, first, (nuint)results.Length, out var count);
                declined = error == Error.Declined;
                return declined ? 0 : Listed(error, count);
            }
        }
    }
}
