using System;
using System.Numerics;
using static FishMMO.Targeting.Native;

namespace FishMMO.Targeting
{
    /// <summary>
    /// Rays and blasts in a caster's view. Each returns the full number of hits, which may be more
    /// than fit in the span; the nearest are written.
    /// </summary>
    public static class LagCompensatedQuery
    {
        /// <summary>
        /// The bodies along a ray, in the order that it meets them. One that it starts inside is
        /// hit at 0.
        /// </summary>
        public static int RaycastNearest(
            RewoundScene view, Vector3 origin, Vector3 direction, float distance,
            in QueryOptions options, Span<Hit> results)
        {
            if (view is null) throw new ArgumentNullException(nameof(view));
            view.Ray.SetHitscan(origin, direction, distance, options);
            return view.Ray.Run(view, results);
        }

        /// <summary>The bodies that touch a sphere, nearest first.</summary>
        public static int OverlapSphereNearest(
            RewoundScene view, Vector3 center, float radius, in QueryOptions options,
            Span<Hit> results) => Cast.Blast(center, radius, options).Run(view, results);

        /// <summary>
        /// What <c>RaycastNearest</c> gives for each direction in turn, as for a shotgun, in less
        /// time.
        /// </summary>
        public static unsafe int RaycastMany(
            RewoundScene view, Vector3 origin, ReadOnlySpan<Vector3> directions, float distance,
            in QueryOptions options, Span<RayHit> results)
        {
            fixed (Vector3* firstDirection = &First(directions))
            fixed (RayHit* firstHit = results)
            {
                Error error = fishmmo_raycast_many(
                    view, origin, firstDirection, (nuint)directions.Length, distance, options,
                    firstHit, (nuint)results.Length, out var count);
                return Listed(error, count);
            }
        }

        /// <summary>Each solid that a ray passes through, with its entry and exit.</summary>
        public static int RaycastThrough(
            RewoundScene view, Vector3 origin, Vector3 direction, float distance,
            in QueryOptions options, Span<Penetration> results) =>
            Cast.Penetration(origin, direction, distance, options).Run(view, results);

        /// <summary>
        /// How much of a body is in sight of a point, from 0 to 1. Pass the blast's options.
        /// </summary>
        public static float Exposure(
            RewoundScene view, Vector3 point, in Target body, in QueryOptions options)
        {
            Check(fishmmo_exposure(view, point, body, options, out float share));
            return share;
        }

        /// <summary>
        /// What a FishMMO client says of its view: how far behind it is, in 256ths of a tick.
        /// </summary>
        public static ushort EstimateViewLag(TimeSpan roundTrip, uint tickRate)
        {
            Check(fishmmo_estimate_view_lag(Milliseconds(roundTrip), tickRate, out ushort lag));
            return lag;
        }

        /// <summary>
        /// The server's tick, less that lag and the ticks for which the input was queued. It is
        /// only an estimate: the same bits need a view from the client.
        /// </summary>
        public static RewindTarget ResolveRewind(uint serverTick, ushort lag, uint queuedInputs = 0)
        {
            Check(fishmmo_resolve_rewind(serverTick, lag, queuedInputs, out RewindTarget target));
            return target;
        }
    }
}
