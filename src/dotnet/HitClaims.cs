using System;
using System.Numerics;
using System.Runtime.InteropServices;
using static FishMMO.Targeting.Native;

namespace FishMMO.Targeting
{
    /// <summary>One hit on a client's screen.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct HitClaim
    {
        /// <summary>Its network id.</summary>
        public int Body;

        /// <summary>The life in which the client drew it.</summary>
        public uint Epoch;

        /// <summary>The hitbox's index.</summary>
        public uint Part;

        /// <summary>Where it was hit. Only a blast reads it.</summary>
        public Vector3? Point
        {
            readonly get => hasPoint != 0 ? point : null;
            set => point = Unwrap(value, out hasPoint);
        }
        private Vector3 point;
        private byte hasPoint;

        private Reserved4 reserved;
    }

    /// <summary>How far a client's screen may be from the view.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public sealed class ClaimTolerance
    {
        /// <summary>Metres by which the shot may pass the hitbox; 0.1 by default.</summary>
        public float Distance;

        /// <summary>It may do so at any moment up to this far from the view's; 2.</summary>
        public float Ticks;

        /// <summary>Metres by which it may pass the hitbox as the view shows it; 1.5.</summary>
        public float MaxDistance;

        private Reserved8 reserved;

        /// <summary>The defaults.</summary>
        public ClaimTolerance() => Check(fishmmo_default_claim_settings(this));
    }

    /// <summary>What the server makes of a claim. Later versions may add values.</summary>
    public enum ClaimVerdict
    {
        /// <summary>The cast is degenerate, or a tolerance is out of range.</summary>
        Invalid,

        /// <summary>It could be true.</summary>
        Accepted,

        /// <summary>The shot did not come within the tolerance.</summary>
        Missed,

        /// <summary>A wall lies before the hitbox.</summary>
        Blocked,

        /// <summary>An option of the cast rules the hitbox out.</summary>
        Filtered,

        /// <summary>The body has no such part.</summary>
        NoSuchHitbox,

        /// <summary>The view shows the body in another life.</summary>
        WrongEpoch,

        /// <summary>The view has no body of that id.</summary>
        NotInView,

        /// <summary>This client has had no update of it.</summary>
        NeverSent,

        /// <summary>An earlier claim names the same body.</summary>
        Repeated,

        /// <summary>Too many claims came before it.</summary>
        BeyondCap,
    }

    /// <summary>The answer to one claim.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ClaimResult
    {
        /// <summary>Zeros unless it is accepted.</summary>
        public Hit Hit;

        /// <summary>Whether it is.</summary>
        public ClaimVerdict Verdict;

        /// <summary>Metres beyond the tolerance, or beyond the wall.</summary>
        public float Shortfall;

        private Reserved4 reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct MuzzleSettings
    {
        internal long IgnoreRoot;
        internal float Tolerance;
        internal int Blockers;
        private Reserved8 reserved;
    }

    /// <summary>The answer to a claimed muzzle.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct MuzzleResult
    {
        /// <summary>Whether it is accepted.</summary>
        public ClaimVerdict Verdict;

        /// <summary>
        /// Fire from here: the client's if it is accepted, or else the server's own.
        /// </summary>
        public Vector3 Muzzle;

        /// <summary>Metres beyond the tolerance, or beyond the wall.</summary>
        public float Shortfall;

        private Reserved4 reserved;
    }

    /// <summary>
    /// For a client that draws with its own engine: it names its hits, and the server checks that
    /// they could be true.
    /// </summary>
    public static class HitClaims
    {
        /// <summary>
        /// Writes one result for each claim, in their order, and returns how many are accepted. It
        /// throws if they do not fit. The cast is a hitscan, a blast or a sweep.
        /// </summary>
        public static unsafe int VerifyClaims(
            RewoundScene view, in Cast cast, ReadOnlySpan<HitClaim> claims,
            ClaimTolerance tolerance, Span<ClaimResult> results)
        {
            fixed (HitClaim* firstClaim = &First(claims))
            fixed (ClaimResult* firstResult = results)
            {
                Check(fishmmo_verify_claims(
                    view, cast, firstClaim, (nuint)claims.Length, tolerance, firstResult,
                    (nuint)results.Length, out _));
            }
            int accepted = 0;
            foreach (ref ClaimResult result in results.Slice(0, claims.Length))
            {
                if (result.Verdict == ClaimVerdict.Accepted) accepted++;
            }
            return accepted;
        }

        /// <summary>
        /// Checks that a client's muzzle is within so many metres of the server's own, with no wall
        /// between.
        /// </summary>
        public static MuzzleResult VerifyMuzzle(
            RewoundScene view, Vector3 own, Vector3 claimed, float tolerance = 0.25f,
            int blockers = ~0, long ignoreRoot = 0)
        {
            Check(fishmmo_default_muzzle_settings(out MuzzleSettings settings));
            (settings.Tolerance, settings.Blockers) = (tolerance, blockers);
            settings.IgnoreRoot = ignoreRoot;
            Check(fishmmo_verify_muzzle(view, own, claimed, settings, out var result));
            return result;
        }
    }
}
