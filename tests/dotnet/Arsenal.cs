using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text;

namespace FishMMO.Targeting.Tests
{
    // The twin of the one in server.cpp: every kind of query, from one aim. Each bit of Variant
    // switches an option.
    internal sealed class Arsenal
    {
        internal readonly uint Variant;
        internal readonly Vector3 Origin;
        internal readonly List<(string Weapon, int Hits, byte[] Bytes)> Answers = new();

        private readonly RewoundScene view;
        private readonly uint tick;
        private readonly uint aimCode;
        private readonly Vector3 aim;
        private readonly Vector3 end;
        private readonly MemoryStream answer = new();

        internal Arsenal(RewoundScene view, uint tick, Random random)
        {
            float Within(float size) => size * (2 * (float)random.NextDouble() - 1);
            this.view = view;
            this.tick = tick;
            Variant = (uint)random.Next(1 << 19);
            Origin = new(Within(5), 1, Within(5));
            aimCode = AimDirectionCompression.Encode(new(Within(1), Within(0.1f), Within(1)));
            aim = AimDirectionCompression.Decode(aimCode);
            end = Origin + aim * (8 + Within(2));
        }

        // Fills Answers, and returns the input for the server.
        internal byte[] Predict(PartialView seen)
        {
            answer.Put((byte)GuardReason.None).Put((byte)RewindOutcome.Exact);
            Casts();
            Areas();
            Pierce();
            Selectors();
            Flights();
            HitClaim[] claims = Judgements();

            var input = new MemoryStream();
            var bytes = new byte[HitClaimCodec.MaxSize];
            input.Put(tick).PutList(bytes.Take(PartialViewCodec.Encode(seen, bytes)).ToArray());
            input.Put(Variant).Put(Origin).Put(aimCode).Put(end);
            input.PutList(bytes.Take(HitClaimCodec.Encode(claims, bytes)).ToArray());
            return input.ToArray();
        }

        private bool Has(int bit) => (Variant >> bit & 1) != 0;

        private QueryOptions Filters => new()
        {
            Mask = Has(0) ? ~(1 << 2) : ~0,
            RequiredFlags = Has(1) ? 1u : 0,
            ExcludedFlags = Has(2) ? 2u : 0,
            CharactersOnly = Has(4),
        };

        private QueryOptions Options
        {
            get
            {
                QueryOptions options = Filters;
                options.Blockers = Has(3) ? 1 << 1 : 0;
                options.MaxHits = Has(5) ? 2 : 0;
                options.IgnoreRoot = Has(6) ? 1003 : 0;
                if (Has(7)) options.Caster = Has(8) ? CasterRule.Hit : CasterRule.Skip;
                options.SkipTriggers = Has(9);
                options.ByPriority = Has(10);
                options.MinExposure = Has(11) ? 0.5f : null;
                options.TargetsMoveFrom = Has(12) ? view.Result().Shown : null;
                options.TargetsTurn = Has(13);
                return options;
            }
        }

        private Stream Put(Hit hit)
        {
            Target body = hit.Target;
            return answer.Put(hit.NetworkId ?? int.MaxValue).Put(body.Identity.NameKey)
                .Put(body.Identity.Part).Put(body.Epoch).Put(body.Flags).Put(body.Scale)
                .Put(hit.Origin).Put(hit.Distance).Put(hit.Point).Put(hit.Normal)
                .Put(hit.LocalPoint).Put(hit.Priority).Put(hit.Triangle ?? uint.MaxValue)
                .Put<uint>(hit.Material ?? ushort.MaxValue).Put(body.Pose);
        }

        private void List<T>(string weapon, Func<T[], int> run, Action<T> put)
        {
            var results = new T[200];
            int count = run(results);
            answer.Put(count);
            foreach (T result in results.Take(count)) put(result);
            Answers.Add((weapon, count, answer.ToArray()));
            answer.SetLength(0);
        }

        private void Fire(string weapon, Func<Hit[], int> run) =>
            List(weapon, run, hit => Put(hit));

        private void Casts()
        {
            Quaternion turn = AimDirectionCompression.ToRotation(aim);
            Shape pole = Shape.AxisCapsule(0.2f, 1, 0, new(0, 0.1f, 0));
            Shape blade = Shape.Capsule(new(0, 0, 0.5f), new(0, 0, 5), 0.1f);
            Fire("ray", hits =>
                LagCompensatedQuery.RaycastNearest(view, Origin, aim, 30, Options, hits));
            Fire("blast", hits =>
                LagCompensatedQuery.OverlapSphereNearest(view, Origin, 5, Options, hits));
            Fire("sweep", hits => AbilityObjectSweep.Sweep(
                view, pole, new(turn, new(1, 2, 1)), Origin, end, Options, hits));
            Fire("swing", hits =>
                Cast.Swing(blade, new(Origin), new(Origin, turn), Options).Run(view, hits));
        }

        private void Areas()
        {
            var pose = new Pose(Origin, AimDirectionCompression.ToRotation(aim));
            var center = new Vector3(1, 0.5f, 0);
            Shape[] shapes =
            {
                Shape.Cylinder(3, 1, center),
                Shape.Cone(6, 70),
                Shape.Ring(3, 4, 1, center),
                Shape.Sector(5, 200, 1, 2, center),
            };
            Fire("area", hits => Cast.Area(shapes[tick % 4], pose, Options).Run(view, hits));
            // Not `-aim`, which on some runtimes is a subtraction from 0.
            Vector3[] pellets = { aim, aim * -1, Origin * -1 };
            List<RayHit>(
                "shotgun",
                hits => LagCompensatedQuery.RaycastMany(view, Origin, pellets, 20, Options, hits),
                hit => Put(hit.Hit).Put(hit.Ray));
        }

        private void Pierce() => List<Penetration>(
            "penetration",
            solids => LagCompensatedQuery.RaycastThrough(view, Origin, aim, 9, Options, solids),
            solid =>
            {
                Put(solid.Entry);
                Put(solid.Exit).Put(solid.Thickness).Put(solid.StartsInside).Put(solid.EndsInside);
            });

        private void Selectors()
        {
            var eventData = new EventData
            {
                Initiator = view.Find(0),
                Target = Has(14) ? view.Find(5) : null,
                Tick = tick,
                Peer = Peer.Owner,
            };
            Vector3 chest = Vector3.UnitY;
            TargetSelector[] selectors =
            {
                new AreaTargetSelector(),
                new ConeTargetSelector { Radius = 8, Angle = 100, MaxHits = 3 },
                new LineTargetSelector { Length = 20 },
                new AreaTargetSelector { Offset = chest, Shape = Shape.Box(new(1, 0.2f, 4)) },
                new ConeTargetSelector { Offset = chest, ByShape = true },
                new LineTargetSelector { Offset = chest, Radius = 0.5f },
                new NearestTargetSelector(),
                new FurthestTargetSelector { Radius = 6, ByFurthestHitbox = Has(15) },
                new RandomTargetSelector { Pool = 7 },
                new RandomTargetSelector(),
                new ChainTargetSelector { Length = 4, Radius = 3, HopFromHitbox = Has(15) },
            };
            foreach (TargetSelector selector in selectors)
            {
                selector.Filter = Filters;
                Fire(selector.GetType().Name, hits =>
                    selector.SelectTargets(view, ref eventData, hits));
            }
        }

        private void Flights()
        {
            using var bolt = new Projectile(new()
            {
                Options = Filters,
                Shape = Shape.Sphere(0.3f),
                Pierce = Has(5) ? 2 : 0,
                StopsAtWalls = Has(3),
            });
            bolt.Settings.Options.CharactersOnly = false;
            bolt.Launch(view, Origin);
            List<StepHit>(
                "projectile", hits => bolt.Advance(view, end, hits),
                hit => Put(hit.Hit).Put(hit.Step).Put(hit.Pose.Position));
            answer.Put(bolt.Deflect(view)).Put(bolt.IsFlying).Put(bolt.Position);

            using var sword = new Swing(new()
            {
                Options = { MaxHits = Has(5) ? 2 : 0 },
                Shape = Shape.Box(new(0.1f, 0.1f, 2), new(0, 0, 2.5f)),
            });
            sword.Begin(view, new(Origin));
            var to = new Pose(Origin, AimDirectionCompression.ToRotation(aim));
            List<StepHit>(
                "sword", hits => sword.Advance(view, to, hits),
                hit => Put(hit.Hit).Put(hit.Step).Put(hit.Pose));
            answer.Put(sword.IsSwinging).Put(sword.WeaponPose);
        }

        // It claims all that a wider blast touches, so some claims are false.
        private HitClaim[] Judgements()
        {
            var near = new Hit[200];
            HitClaim[] claims = near.Take(Cast.Blast(Origin, 5).Run(view, near))
                .Where(hit => hit.NetworkId != null)
                .Select(hit => new HitClaim
                {
                    Body = hit.NetworkId!.Value,
                    Epoch = hit.Target.Epoch,
                    Part = hit.Target.Identity.Part,
                    Point = Has(10) ? hit.Point : null,
                }).ToArray();
            Cast blast = Cast.Blast(Origin, 4, Options);
            var tolerance = new ClaimTolerance { Distance = 0.3f, Ticks = 0 };
            List<ClaimResult>(
                "claims",
                results =>
                {
                    HitClaims.VerifyClaims(view, blast, claims, tolerance, results);
                    return claims.Length;
                },
                result =>
                {
                    answer.Put((byte)result.Verdict).Put(result.Shortfall);
                    if (result.Verdict == ClaimVerdict.Accepted) Put(result.Hit);
                });

            Explanation why = TargetingDebug.Explain(view, blast, new() { NetworkId = 5 });
            answer.PutList(Encoding.UTF8.GetBytes(why.ToString()));
            MuzzleResult muzzle = HitClaims.VerifyMuzzle(view, Origin, end, tolerance: 8);
            answer.Put((byte)muzzle.Verdict).Put(muzzle.Muzzle).Put(muzzle.Shortfall);
            int accepted = muzzle.Verdict == ClaimVerdict.Accepted ? 1 : 0;
            Answers.Add(("explanation and muzzle", accepted, answer.ToArray()));
            return claims;
        }
    }
}
