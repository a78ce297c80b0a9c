using System;
using System.Runtime.InteropServices;
using static FishMMO.Targeting.Native;

namespace FishMMO.Targeting
{
    /// <summary>
    /// Why a call failed. <c>Status</c> says each in words. Later versions may add values.
    /// </summary>
    public enum Error
    {
        /// <summary>This peer may not run that selector.</summary>
        Declined = -7,

        /// <summary>There is no such body or tick.</summary>
        NotFound,

        /// <summary>The bytes are no message, or the value has no wire form.</summary>
        BadEncoding,

        /// <summary>The span is too short.</summary>
        ShortBuffer,

        /// <summary>There is not enough memory.</summary>
        OutOfMemory,

        /// <summary>
        /// The call does not take that kind or option, or bones lie outside their span.
        /// </summary>
        BadArgument,

        /// <summary>A pointer that is needed is null.</summary>
        NullPointer,

        /// <summary>Success.</summary>
        None,

        /// <summary>A position is not finite, or is over 1,000 km from the origin.</summary>
        BadPosition,

        /// <summary>A rotation is not finite.</summary>
        BadRotation,

        /// <summary>A shape has a negative size, or is not finite or too large.</summary>
        BadShape,

        /// <summary>A layer is outside 0 to 31.</summary>
        BadLayer,

        /// <summary>A vertex is not finite, or is too far from the origin.</summary>
        BadVertex,

        /// <summary>Indices must come in threes, and each name a vertex.</summary>
        BadIndex,

        /// <summary>A setting is out of range, or <c>PartialUpdates</c> is needed.</summary>
        BadSettings,

        /// <summary>What the id named has been removed, or the view shows nothing.</summary>
        BadHandle,

        /// <summary>Only the C++ library's object directory gives this.</summary>
        BadParent,

        /// <summary>The body has no rig.</summary>
        MissingRig,

        /// <summary>A body has no bones, or one for each hitbox.</summary>
        WrongBoneCount,

        /// <summary>A recorded body needs a network id.</summary>
        MissingNetworkId,

        /// <summary>The network id occurs twice.</summary>
        RepeatedNetworkId,

        /// <summary>The tick is already recorded.</summary>
        RepeatedTick,

        /// <summary>The tick is older than the window.</summary>
        TickTooOld,

        /// <summary>The tick is too far ahead of the newest.</summary>
        TickTooFarAhead,

        /// <summary>There are more of something than the library allows.</summary>
        OverLimit,

        /// <summary>Packet numbers must rise with ticks.</summary>
        BadPacketNumber,

        /// <summary>The packet was already applied.</summary>
        RepeatedPacket,

        /// <summary>The packet is too far behind the newest, and counts as lost.</summary>
        PacketTooLate,

        /// <summary>The packet's tick, or a body that it carries, is not recorded.</summary>
        NotRecorded,

        /// <summary>The delay is over <c>MaxDelayTicks</c>.</summary>
        BadDelay,

        /// <summary>The receipt admits a packet never sent, or contradicts another.</summary>
        BadReceipt,

        /// <summary>There are no materials, or one for each triangle or cell.</summary>
        WrongMaterialCount,

        /// <summary>A height field or a patch has a bad size or spacing.</summary>
        BadHeightField,

        /// <summary>A scale is outside 0.0001 to 10,000.</summary>
        BadScale,

        /// <summary>A convex hull needs a point.</summary>
        EmptyConvexHull,

        /// <summary>Only the C++ library gives this.</summary>
        TwoShapes,
    }

    /// <summary>What an edit did. It converts to true on success.</summary>
    public readonly struct Status
    {
        internal Status(Error error, int body = int.MaxValue)
        {
            Error = error;
            Body = body != int.MaxValue ? body : null;
        }

        /// <summary>Why it was refused, if it was.</summary>
        public Error Error { get; }

        /// <summary>The network id of the body at fault, where there is one.</summary>
        public int? Body { get; }

        /// <summary>True on success.</summary>
        public static implicit operator bool(Status status) => status.Error == Error.None;

        /// <summary>A sentence for a log.</summary>
        public override string ToString() =>
            (Body is null ? "" : $"body {Body}: ") +
            Marshal.PtrToStringAnsi(fishmmo_status_message(Error));
    }

    /// <summary>The arguments of a constructor or of a query were refused.</summary>
    public sealed class TargetingException : Exception
    {
        internal TargetingException(Error error) : base(new Status(error).ToString()) =>
            Error = error;

        /// <summary>Why.</summary>
        public Error Error { get; }
    }
}
