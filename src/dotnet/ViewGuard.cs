using System;
using System.Runtime.InteropServices;
using static FishMMO.Targeting.Native;

namespace FishMMO.Targeting
{
    /// <summary>
    /// What an honest client's view looks like. Whatever is allowed here, a cheat may use too.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public sealed class GuardSettings
    {
        /// <summary>Ticks a second; 30 by default.</summary>
        public uint TickRate;

        /// <summary>How far behind its newest snapshot a client draws; 2.</summary>
        public uint InterpolationTicks;

        /// <summary>How far one packet's delay may stray, either way; 30.</summary>
        public int JitterMilliseconds;

        /// <summary>How much older lost snapshots may make a view; 2.</summary>
        public uint LossTicks;

        private Reserved8 reserved;

        /// <summary>The defaults.</summary>
        public GuardSettings() => Check(fishmmo_default_guard_settings(this));
    }

    /// <summary>Why a guard altered a view. Later versions may add values.</summary>
    public enum GuardReason
    {
        /// <summary>It did not.</summary>
        None,

        /// <summary>Further back than the round trip explains.</summary>
        TooOld,

        /// <summary>Newer than the client can have drawn.</summary>
        TooNew,

        /// <summary>Before an earlier view, by more than reordering explains.</summary>
        Backwards,

        /// <summary>Its two ticks are reversed or out of bounds.</summary>
        BadSpan,

        /// <summary>The receipt is missing or false.</summary>
        BadReceipt,

        /// <summary>The receipt is older than loss and jitter explain.</summary>
        OldReceipt,
    }

    /// <summary>
    /// Holds one connection's views near its round trip, and keeps them moving forward.
    /// </summary>
    public sealed class ViewGuard : NativeObject
    {
        /// <summary>A guard that has seen no view.</summary>
        public ViewGuard(GuardSettings settings) =>
            Native.Check(fishmmo_guard_create(settings, out handle));

        /// <summary>
        /// Judges a view as it arrives, and replaces it with the nearest that is allowed. Pass the
        /// newest recorded tick, and the server's own measurement of the round trip.
        /// </summary>
        public GuardReason Check(ref RewindTarget view, uint castTick, uint now, TimeSpan roundTrip)
        {
            Native.Check(fishmmo_guard_check(
                this, ref view, castTick, now, Milliseconds(roundTrip), out GuardReason reason));
            return reason;
        }

        /// <summary>
        /// The same for partial updates. It also judges the receipt, and passes it to the log. It
        /// takes the tick rate from the log's history.
        /// </summary>
        public GuardReason Check(
            ref PartialView view, uint castTick, UpdateLog log, TimeSpan roundTrip)
        {
            Native.Check(fishmmo_guard_check_partial(
                this, ref view, castTick, log, Milliseconds(roundTrip), out GuardReason reason));
            return reason;
        }

        private protected override void Destroy() => fishmmo_guard_destroy(handle);
    }
}
