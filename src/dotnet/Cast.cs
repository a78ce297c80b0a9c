using System;
using System.Numerics;
using System.Runtime.InteropServices;
using static FishMMO.Targeting.Native;

namespace FishMMO.Targeting
{
    internal enum CastKind { Hitscan, Blast, Sweep, Swing, Area, Penetration }

    /// <summary>
    /// A query's arguments as a value, so that one shot can be run, verified, explained and drawn.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Cast
    {
        /// <summary>Its filters and cap.</summary>
        public QueryOptions Options;

        private CastKind kind;
        private Pose from;
        private Pose to;
        private Vector3 direction;
        private float length;
        private Shape shape;
        private Vector3 scale;
        private Reserved8 reserved;

        /// <summary>A ray. Its direction may have any length.</summary>
        public static Cast Hitscan(
            Vector3 origin, Vector3 direction, float distance, in QueryOptions options = default)
        {
            Cast cast = default;
            cast.SetHitscan(origin, direction, distance, options);
            return cast;
        }

        /// <summary>The bodies that touch a sphere, nearest first.</summary>
        public static Cast Blast(Vector3 center, float radius, in QueryOptions options = default) =>
            new()
            {
                kind = CastKind.Blast,
                from = new(center),
                shape = Shape.Sphere(radius),
                Options = options,
            };

        /// <summary>
        /// A shape that travels without turning. With no cap it lists each collider, and not each
        /// body.
        /// </summary>
        public static Cast Sweep(
            in Shape shape, in ShapeTransform transform, Vector3 from, Vector3 to,
            in QueryOptions options = default) => new()
            {
                kind = CastKind.Sweep,
                shape = shape,
                scale = transform.Scale,
                from = new(from, transform.Rotation),
                to = new(to),
                Options = options,
            };

        /// <summary>A shape that moves and turns between two poses, by under 180 degrees.</summary>
        public static Cast Swing(
            in Shape shape, in Pose from, in Pose to, in QueryOptions options = default) =>
            new() { kind = CastKind.Swing, shape = shape, from = from, to = to, Options = options };

        /// <summary>The bodies that touch a shape, nearest to the pose's position first.</summary>
        public static Cast Area(in Shape shape, in Pose pose, in QueryOptions options = default) =>
            new() { kind = CastKind.Area, shape = shape, from = pose, Options = options };

        /// <summary>A ray that goes through things. Its cap counts solids.</summary>
        public static Cast Penetration(
            Vector3 origin, Vector3 direction, float distance, in QueryOptions options = default)
        {
            Cast cast = Hitscan(origin, direction, distance, options);
            cast.kind = CastKind.Penetration;
            return cast;
        }

        /// <summary>
        /// Lists what it hits, in the same order on every peer, and returns their full number,
        /// which may be more than fit. A degenerate cast hits nothing.
        /// </summary>
        public readonly unsafe int Run(RewoundScene view, Span<Hit> results)
        {
            if (view is null) throw new ArgumentNullException(nameof(view));
            fixed (Cast* cast = &this)
            fixed (Hit* first = results)
            {
                nuint count;
                Error error = fishmmo_run_cast(
                    view.Pointer, cast, first, (nuint)results.Length, &count);
                GC.KeepAlive(view);
                return Listed(error, count);
            }
        }

        /// <summary>The same for a penetration, which lists each solid as it enters it.</summary>
        public readonly unsafe int Run(RewoundScene view, Span<Penetration> results)
        {
            fixed (Penetration* first = results)
            {
                return Listed(
                    fishmmo_run_penetration(view, this, first, (nuint)results.Length, out var n),
                    n);
            }
        }

        internal void SetHitscan(
            Vector3 origin, Vector3 aim, float distance, in QueryOptions options)
        {
            from.Position = origin;
            direction = aim;
            length = distance;
            Options = options;
        }
    }
}
