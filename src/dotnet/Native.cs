using System;
using System.Runtime.InteropServices;

namespace FishMMO.Targeting
{
    // What every call into <fishmmo/targeting.h> needs.
    internal static partial class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL || FISHMMO_STATIC) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "fishmmo_targeting_c";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        internal static void Check(Error error)
        {
            if (error != Error.None) throw ExceptionOf(error);
        }

        // An edit returns what a running game may meet, and throws for a programmer's mistake.
        internal static Status Edited(Error error, int body = int.MaxValue) =>
            error >= Error.None ? new Status(error, body) : throw ExceptionOf(error);

        // A list's full length, even where the span was too short for it.
        internal static int Listed(Error error, nuint count)
        {
            if (error != Error.ShortBuffer) Check(error);
            return (int)count;
        }

        // Part of a message is of no use.
        internal static int Written(Error error, nuint count)
        {
            Check(error);
            return (int)count;
        }

        internal static bool Found(Error error)
        {
            if (error is Error.NotFound or Error.BadEncoding) return false;
            Check(error);
            return true;
        }

        // Debian's Mono cannot pin or index a ReadOnlySpan from code built for netstandard2.1.
        internal static ref T First<T>(ReadOnlySpan<T> span) =>
            ref MemoryMarshal.GetReference(span);

        // The copy is at the start of an array that is kept from call to call.
        internal static T[] Copy<T>(ReadOnlySpan<T> span, ref T[] kept)
        {
            if (kept.Length < span.Length) kept = new T[Math.Max(span.Length, 2 * kept.Length)];
            span.CopyTo(kept);
            return kept;
        }

        internal static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        internal static T Unwrap<T>(T? value, out byte isSet) where T : struct
        {
            isSet = Flag(value.HasValue);
            return value.GetValueOrDefault();
        }

        internal static int Milliseconds(TimeSpan time) =>
            (int)Math.Clamp(time.Ticks / TimeSpan.TicksPerMillisecond, 0, int.MaxValue);

        internal static T NotNull<T>(T? argument, string name) where T : class =>
            argument ?? throw new ArgumentNullException(name);

        private static Exception ExceptionOf(Error error) => error switch
        {
            Error.OutOfMemory => new OutOfMemoryException(),
            Error.NullPointer => new ArgumentNullException(),
            _ => new TargetingException(error),
        };
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Reserved2
    {
        private uint word0, word1;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Reserved4
    {
        private Reserved2 low, high;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Reserved8
    {
        private Reserved4 low, high;
    }
}
