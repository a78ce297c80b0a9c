using System;
using System.Numerics;
using System.Runtime.InteropServices;
using static FishMMO.Targeting.Native;

namespace FishMMO.Targeting
{
    /// <summary>What a projectile is and what it may hit.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public sealed class ProjectileSettings
    {
        /// <summary>
        /// It reads <c>IgnoreRoot</c>, <c>Mask</c>, the flags, <c>Caster</c> and
        /// <c>TargetsTurn</c>. It refuses <c>Blockers</c>, <c>MaxHits</c>, <c>CharactersOnly</c>
        /// and <c>TargetsMoveFrom</c>: use the members below.
        /// </summary>
        public QueryOptions Options;

        /// <summary>By default a point, which flies as a ray.</summary>
        public Shape Shape;

        /// <summary>How the shape is turned and scaled.</summary>
        public ShapeTransform Transform;

        /// <summary>How many bodies it passes through.</summary>
        public int Pierce;

        /// <summary>True by default. If false, scenery is a body like any other.</summary>
        public bool StopsAtWalls { get => stopsAtWalls != 0; set => stopsAtWalls = Flag(value); }
        private byte stopsAtWalls;

        /// <summary>Bodies move from the last step's view to this one's.</summary>
        public bool TargetsMove { get => targetsMove != 0; set => targetsMove = Flag(value); }
        private byte targetsMove;

        private Reserved8 reserved;

        /// <summary>The defaults.</summary>
        public ProjectileSettings() => Check(fishmmo_default_projectile_settings(this));
    }

    /// <summary>
    /// Hits each body once in its flight, until its pierce is spent or it meets a wall. The game
    /// decides the path. Keep them in a pool.
    /// </summary>
    public sealed unsafe class Projectile : NativeObject
    {
        /// <summary>It does not fly until <c>Launch</c>.</summary>
        public Projectile(ProjectileSettings settings)
        {
            this.settings = NotNull(settings, nameof(settings));
            Check(fishmmo_projectile_create(out handle));
        }

        /// <summary>They may change between steps.</summary>
        public ProjectileSettings Settings
        {
            get => settings;
            set => settings = NotNull(value, nameof(value));
        }
        private ProjectileSettings settings;

        /// <summary>False before the launch, and once it has stopped.</summary>
        public bool IsFlying => State().IsFlying;

        /// <summary>Where its last step ended, or where it stopped.</summary>
        public Vector3 Position => State().Position;

        /// <summary>Starts a flight at the view's moment, and forgets the last one.</summary>
        public void Launch(RewoundScene view, Vector3 position) =>
            Check(fishmmo_projectile_launch(this, view, position));

        /// <summary>Flies one step in a straight line, and returns <c>Hits</c>.</summary>
        public int Advance(RewoundScene view, Vector3 to, Span<StepHit> hits)
        {
            Check(fishmmo_projectile_advance(this, view, Settings, to));
            return Hits(hits);
        }

        /// <summary>
        /// Flies one step for each tick from its last moment to the newest record, and returns
        /// <c>Hits</c>. Step 1 of the flight ends at the path's first point. If the path runs out,
        /// the flight ends.
        /// </summary>
        public int CatchUp(RewoundScene view, ReadOnlySpan<Vector3> path, Span<StepHit> hits)
        {
            fixed (Vector3* first = &First(path))
            {
                Check(fishmmo_projectile_catch_up(this, view, Settings, first, (nuint)path.Length));
            }
            return Hits(hits);
        }

        /// <summary>
        /// Lists what the last of those two calls hit, and returns their full number.
        /// </summary>
        public int Hits(Span<StepHit> hits)
        {
            fixed (StepHit* first = hits)
            {
                return Listed(
                    fishmmo_projectile_hits(this, first, (nuint)hits.Length, out var n), n);
            }
        }

        /// <summary>
        /// Lets it fly on from where a hit stopped it. False if none did, or if there is no room.
        /// </summary>
        public bool Deflect(RewoundScene view)
        {
            Check(fishmmo_projectile_deflect(this, view, out byte deflected));
            return deflected != 0;
        }

        private protected override void Destroy() => fishmmo_projectile_destroy(handle);

        private (Vector3 Position, bool IsFlying) State()
        {
            Check(fishmmo_projectile_state(this, out Vector3 position, out byte flying));
            return (position, flying != 0);
        }
    }
}
