using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;

namespace FishMMO.Targeting.Tests
{
    // Tests ROOT PROGRAMS [--cost]: the checkout, and the folder that holds the C++ peers.
    internal static class Program
    {
        internal static string Root = "";

        private static int Main(string[] arguments)
        {
            Root = arguments[0];
            string programs = arguments[1];
            if (arguments.Contains("--cost"))
            {
                return Cost.Run(Path.Combine(programs, "dotnet_cost"));
            }

            Action[] tests =
            {
                Layout.StructsEnumsAndImportsMatchC,
                Vectors.AimsAndKeysMatch,
                Behaviour.DefaultsAreThoseOfCpp,
                Behaviour.RefusalsSayWhy,
                Behaviour.NullIsAlwaysAnArgumentError,
                Behaviour.VerifyClaimsCountsThoseThatItAccepts,
                Behaviour.DisposalInAnyOrderIsSafe,
                Behaviour.AStructNeverNamesALaterObject,
                Behaviour.ShortSpansGetTheFullCount,
                Behaviour.ShapesScaleByUnitysRules,
                Behaviour.ViewsShowWhatWasRecorded,
                Behaviour.TargetsMoveIfTheSettingsSaySo,
                Behaviour.AProjectileCatchesUp,
                UnityExample.ImportsEachKindOfCollider,
                Release_1_1.StillWorks,
                WarmTick.MakesNoGarbage,
                AgreesWithACppServer,
            };
            int failures = 0;
            foreach (Action test in tests)
            {
                try
                {
                    test();
                }
                catch (Exception failure)
                {
                    Console.WriteLine($"FAILED {test.Method.Name}: {failure}");
                    failures++;
                }
            }
            Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
            return failures;

            void AgreesWithACppServer() => Match.Play(Path.Combine(programs, "dotnet_server"));
        }
    }

    internal static class Assert
    {
        internal static void That(bool condition, [CallerLineNumber] int line = 0)
        {
            if (!condition) throw new Exception($"line {line}: false");
        }

        internal static void Equal<T>(T actual, T expected, [CallerLineNumber] int line = 0)
        {
            if (!Equals(actual, expected))
            {
                throw new Exception($"line {line}: {actual}, not {expected}");
            }
        }

        internal static void Near(float actual, float expected, [CallerLineNumber] int line = 0) =>
            Equal(Math.Abs(actual - expected) < 0.001f ? expected : actual, expected, line);

        internal static T Throws<T>(Action action, [CallerLineNumber] int line = 0)
            where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new Exception($"line {line}: no {typeof(T).Name}");
        }
    }
}
