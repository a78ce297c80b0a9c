using System;
using System.Runtime.InteropServices;
using static FishMMO.Targeting.Native;

namespace FishMMO.Targeting
{
    /// <summary>What a weapon is and what it may hit.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public sealed class SwingSettings
    {
        /// <summary>
        /// Its filters and cap. It refuses <c>Blockers</c> and <c>TargetsMoveFrom</c>: use the
        /// members below.
        /// </summary>
        public QueryOptions Options;

        /// <summary>In the weapon's frame, whose origin is the pivot.</summary>
        public Shape Shape;

        /// <summary>The layers of walls, which end it. By default every layer is one.</summary>
        public int Blockers;

        /// <summary>Bodies move from the last step's view to this one's, as by default.</summary>
        public bool TargetsMove { get => targetsMove != 0; set => targetsMove = Flag(value); }
        private byte targetsMove;

        private Reserved8 reserved;

        /// <summary>The defaults.</summary>
        public SwingSettings() => Check(fishmmo_default_swing_settings(this));
    }

    /// <summary>
    /// A swing over several ticks. It hits each body once, in order of time, until it meets a wall
    /// or its cap.
    /// </summary>
    public sealed unsafe class Swing : NativeObject
    {
        /// <summary>It hits nothing until <c>Begin</c>.</summary>
        public Swing(SwingSettings settings)
        {
            this.settings = NotNull(settings, nameof(settings));
            Check(fishmmo_swing_create(out handle));
        }

        /// <summary>They may change between steps.</summary>
        public SwingSettings Settings
        {
            get => settings;
            set => settings = NotNull(value, nameof(value));
        }
        private SwingSettings settings;

        /// <summary>False before <c>Begin</c>, and once a wall or the cap has ended it.</summary>
        public bool IsSwinging => State().IsSwinging;

        /// <summary>Where its last step ended, or where it stopped.</summary>
        public Pose WeaponPose => State().Pose;

        /// <summary>Starts at the view's moment, and forgets the last swing.</summary>
        public void Begin(RewoundScene view, in Pose pose) =>
            Check(fishmmo_swing_begin(this, view, pose));

        /// <summary>Swings one step, of under 180 degrees, and returns <c>Hits</c>.</summary>
        public int Advance(RewoundScene view, in Pose to, Span<StepHit> hits)
        {
            Check(fishmmo_swing_advance(this, view, Settings, to));
            return Hits(hits);
        }

        /// <summary>Lists what the last step hit, and returns their full number.</summary>
        public int Hits(Span<StepHit> hits)
        {
            fixed (StepHit* first = hits)
            {
                return Listed(fishmmo_swing_hits(this, first, (nuint)hits.Length, out var n), n);
            }
        }

        private protected override void Destroy() => fishmmo_swing_destroy(handle);

        private (Pose Pose, bool IsSwinging) State()
        {
            Check(fishmmo_swing_state(this, out Pose pose, out byte swinging));
            return (pose, swinging != 0);
        }
    }
}
