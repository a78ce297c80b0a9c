using System.Numerics;
using System.Runtime.InteropServices;
using static FishMMO.Targeting.Native;

namespace FishMMO.Targeting
{
    /// <summary>Whether a query can hit its view's caster.</summary>
    public enum CasterRule
    {
        /// <summary>Only an overlap can.</summary>
        Default,

        /// <summary>It can.</summary>
        Hit,

        /// <summary>It cannot.</summary>
        Skip,
    }

    /// <summary>
    /// How a query chooses. Filters come first, then one entry for each body, then the cap. The
    /// default passes everything.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct QueryOptions
    {
        /// <summary>Skips this object, rigid body or character.</summary>
        public long IgnoreRoot;

        /// <summary>The layers to hit, one bit each, as in Unity's <c>LayerMask</c>.</summary>
        public int Mask { readonly get => ~skipLayers; set => skipLayers = ~value; }
        private int skipLayers;

        /// <summary>The layers of walls, which end a cast and shelter from a blast.</summary>
        public int Blockers;

        /// <summary>The most bodies to keep; zero or less keeps all.</summary>
        public int MaxHits;

        /// <summary>A target must have all of these.</summary>
        public uint RequiredFlags;

        /// <summary>A target must have none of these.</summary>
        public uint ExcludedFlags;

        /// <summary>Whether it can hit the caster.</summary>
        public CasterRule Caster;

        /// <summary>Of the surface on which a ray or an overlap starts, if any.</summary>
        public Vector3 SurfaceNormal;

        /// <summary>For an overlap's blockers. All zeros is +Y.</summary>
        public Vector3 Up;

        /// <summary>The least share of a body that an overlap with blockers must see.</summary>
        public float? MinExposure
        {
            readonly get => hasMinExposure != 0 ? minExposure : null;
            set => minExposure = Unwrap(value, out hasMinExposure);
        }
        private float minExposure;

        /// <summary>When a sweep or a swing began. Bodies then travel while it does.</summary>
        public RewindTarget? TargetsMoveFrom
        {
            readonly get => hasTargetsMoveFrom != 0 ? targetsMoveFrom : null;
            set => targetsMoveFrom = Unwrap(value, out hasTargetsMoveFrom);
        }
        private RewindTarget targetsMoveFrom;
        private byte hasMinExposure;

        /// <summary>Scenery takes no slot.</summary>
        public bool CharactersOnly
        {
            readonly get => charactersOnly != 0;
            set => charactersOnly = Flag(value);
        }
        private byte charactersOnly;

        /// <summary>Sweeps and swings always do.</summary>
        public bool SkipTriggers
        {
            readonly get => skipTriggers != 0;
            set => skipTriggers = Flag(value);
        }
        private byte skipTriggers;

        /// <summary>A ray reports each body's best hitbox, and not its first.</summary>
        public bool ByPriority { readonly get => byPriority != 0; set => byPriority = Flag(value); }
        private byte byPriority;
        private byte hasTargetsMoveFrom;

        /// <summary>In a sweep they turn and animate too, as they always do in a swing.</summary>
        public bool TargetsTurn
        {
            readonly get => targetsTurn != 0;
            set => targetsTurn = Flag(value);
        }
        private byte targetsTurn;

        private Reserved8 reserved;
    }
}
