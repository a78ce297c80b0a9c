// A small game written against version 1.1 of the C# library. It is never edited: a change to the
// library that needs an edit here breaks the games that use it.
using System;
using System.Linq;
using System.Numerics;

using static FishMMO.Targeting.LagCompensatedQuery;
using static FishMMO.Targeting.Tests.Assert;

namespace FishMMO.Targeting.Tests
{
    internal sealed class Release_1_1 : IDisposable
    {
        private const int Walls = 1 << 1;
        private static readonly Vector3 Zero = default, Ahead = Vector3.UnitZ, Up = Vector3.UnitY;
        private static readonly Shape Ball = Shape.Sphere(radius: 0.5f, center: Zero);
        private static readonly Cast Shot = Cast.Hitscan(Zero, Ahead, distance: 50);

        private readonly ReferenceScene level = new();
        private readonly Rig rig;
        private readonly HitboxHistory history = new(new HistorySettings
        {
            TickRate = 30,
            WindowMilliseconds = 500,
            MaxViewSpan = 8,
        });
        private readonly RewoundScene view;
        private readonly Hit[] hits = new Hit[8];
        private readonly StepHit[] struck = new StepHit[8];

        // Players 1, 2 and 3 are balls at z = 0, 4 and 8, on ticks 10 and 11. By tick 12 the last
        // two have stepped 3 m aside. A wall, 9, has its face at z = 19. The view is player 1's.
        private Release_1_1()
        {
            var wall = new Collider { Identity = { Object = 9, NetworkId = 9 }, Layer = 1 };
            (wall.Shape, wall.Pose) = (Shape.Box(halfExtents: new(9, 9, 1)), new(20 * Ahead));
            (wall.Offset, wall.Priority, wall.Flags, wall.IsTrigger) = (default, 0, 0, false);
            That(level.Add(wall, out _));
            var body = new Hitbox { Shape = Ball, Offset = default, Scale = 1, Geometry = null };
            (body.Layer, body.Priority, body.Material, body.IsTrigger) = (0, 7, 4, false);
            rig = new Rig(hitboxes: new[] { body }, hull: body);
            for (uint tick = 10; tick <= 12; tick++) That(history.Record(tick, Players(tick)));
            view = new RewoundScene(level);
            view.Show(history, new RewindTarget(from: 10, to: 11, fraction: 0x8000), caster: 1);
        }

        internal static void StillWorks()
        {
            ConstantsKeepTheirNumbers();
            ValuesKeepTheirMeaning();
            StoredBytesKeepTheirMeaning();
            using var game = new Release_1_1();
            game.GeometryIsAddedAndEdited();
            game.CastsHit();
            game.CastsAreExplained();
            game.WeaponsFlyAndSwing();
            game.SelectorsChoose();
            game.ClaimsAreChecked();
            game.AHistoryIsViewed();
            game.PartialUpdatesAreRebuilt();
        }

        public void Dispose()
        {
            history.Clear();
            foreach (NativeObject one in new NativeObject[] { view, history, rig, level })
            {
                That(!one.IsInvalid);
                one.Dispose();
            }
        }

        private BodyState[] Players(uint tick) => new[] { 1, 2, 3 }.Select(id => new BodyState
        {
            Identity = { RigidBody = 0, Character = id, NetworkId = id, NameKey = 0, Part = 0 },
            Rig = rig,
            Pose = new(position: new(tick == 12 && id > 1 ? 3 : 0, 0, 4 * (id - 1))),
            Scale = 1,
            Epoch = 5,
            Flags = 1,
            FirstBone = 0,
            BoneCount = 0,
        }).ToArray();

        private string Ids(int count) =>
            string.Concat(hits.Take(count).Select(hit => hit.NetworkId));

        // A game that is already compiled holds these numbers.
        private static void CountFrom<T>(int first, params T[] values) =>
            That(values.Select((one, index) => Convert.ToInt32(one) - index).All(first.Equals));

        private static void ConstantsKeepTheirNumbers()
        {
            CountFrom(0, Verdict.Hit, Verdict.BeyondCap, Verdict.Blocked, Verdict.Filtered,
                Verdict.Missed, Verdict.NotInView, Verdict.NotThereYet, Verdict.InvalidCast,
                Verdict.NeverSent);
            CountFrom(0, FilterReason.None, FilterReason.Trigger, FilterReason.Layer,
                FilterReason.Caster, FilterReason.IgnoreRoot, FilterReason.CharactersOnly,
                FilterReason.Flags);
            CountFrom(0, ClaimVerdict.Invalid, ClaimVerdict.Accepted, ClaimVerdict.Missed,
                ClaimVerdict.Blocked, ClaimVerdict.Filtered, ClaimVerdict.NoSuchHitbox,
                ClaimVerdict.WrongEpoch, ClaimVerdict.NotInView, ClaimVerdict.NeverSent,
                ClaimVerdict.Repeated, ClaimVerdict.BeyondCap);
            CountFrom(0, CasterRule.Default, CasterRule.Hit, CasterRule.Skip);
            CountFrom(0, ColliderId.None);
            CountFrom(0, ShapeKind.Point, ShapeKind.Sphere, ShapeKind.Capsule,
                ShapeKind.AxisCapsule, ShapeKind.Box, ShapeKind.Cylinder, ShapeKind.Cone,
                ShapeKind.Ring, ShapeKind.Sector);
            CountFrom(-7, Error.Declined, Error.NotFound, Error.BadEncoding, Error.ShortBuffer,
                Error.OutOfMemory, Error.BadArgument, Error.NullPointer, Error.None,
                Error.BadPosition, Error.BadRotation, Error.BadShape, Error.BadLayer,
                Error.BadVertex, Error.BadIndex, Error.BadSettings, Error.BadHandle,
                Error.BadParent, Error.MissingRig, Error.WrongBoneCount, Error.MissingNetworkId,
                Error.RepeatedNetworkId, Error.RepeatedTick, Error.TickTooOld,
                Error.TickTooFarAhead, Error.OverLimit, Error.BadPacketNumber, Error.RepeatedPacket,
                Error.PacketTooLate, Error.NotRecorded, Error.BadDelay, Error.BadReceipt,
                Error.WrongMaterialCount, Error.BadHeightField, Error.BadScale,
                Error.EmptyConvexHull, Error.TwoShapes);
            CountFrom(0, Peer.Server, Peer.Owner, Peer.Observer);
            CountFrom(0, LineKind.Character, LineKind.Scenery, LineKind.Trigger, LineKind.Shot,
                LineKind.Hit);
            CountFrom(0, GuardReason.None, GuardReason.TooOld, GuardReason.TooNew,
                GuardReason.Backwards, GuardReason.BadSpan, GuardReason.BadReceipt,
                GuardReason.OldReceipt);
            CountFrom(0, RewindOutcome.Exact, RewindOutcome.Clamped, RewindOutcome.Uncompensated);
            CountFrom(0, RewindReason.None, RewindReason.NoTarget, RewindReason.NoHistory,
                RewindReason.OlderThanWindow, RewindReason.OverRewindLimit,
                RewindReason.InTheFuture, RewindReason.UnrecordedTick, RewindReason.SpanTooWide,
                RewindReason.Reversed, RewindReason.Unconfirmed, RewindReason.TooMuchLoss);
            That(ViewCodec.Size == 8 && PartialViewCodec.MaxSize >= 77 && Rig.HullPart == ~0u);
            That(HitClaimCodec.MaxClaims >= 64 && HitClaimCodec.MaxSize >= 1538);
            Equal(AbilityObjectSweep.MinimumSweepDistance, 0.0001f);
        }

        private static void ValuesKeepTheirMeaning()
        {
            var pose = new Pose { Position = new(1, 2, 3), Rotation = Quaternion.Identity };
            Equal((pose.ToWorld(Ahead).Z, pose.ToLocal(Zero).Y, pose.Forward), (4f, -2f, Ahead));
            Near(Pose.Blend(from: default, to: pose, fraction: 0x8000).Position.Y, 1);
            Near(Determinism.Distance(Zero, new(3, 4, 0)), 5);
            Equal(Determinism.NumericsFingerprint(), Determinism.NumericsFingerprint());

            Vector3 aim = AimDirectionCompression.Decode(2325381896);
            Equal(aim, new(-0.0737010837f, 0.129759848f, -0.988802552f));
            Equal(AimDirectionCompression.Encode(aim), 2325381896);
            Equal(
                AimDirectionCompression.Quantize(AimDirectionCompression.FallbackDirection),
                AimDirectionCompression.QuantizedFallbackDirection);
            Near(new Pose(Zero, AimDirectionCompression.ToRotation(Vector3.UnitX)).Forward.X, 1);
            Equal(TargetOrdering.StableNameKey("a"), unchecked((int)0xE40C292C));
            That(TargetOrdering.StablePositionKey(Up) != TargetOrdering.StablePositionKey(Ahead));
            That(TargetOrdering.IsWithinCone(Zero, Ahead, pose.Position, coneAngleDegrees: 90));

            var twice = new ShapeTransform(rotation: Quaternion.Identity, scale: new(2));
            Equal((twice.Rotation.W, twice.Scale.X), (1f, 2f));
            Shape box = Shape.Box(Vector3.One, center: Up);
            Equal(AbilityObjectSweep.CenterOffset(box, twice), 2 * box.Center);
            Equal(AbilityObjectSweep.WorldHalfExtents(box, twice), box.Scaled(new(2)).HalfExtents);
            Near(AbilityObjectSweep.WorldRadius(Ball, twice), 2 * Ball.Radius);
            Shape upright = Shape.AxisCapsule(radius: 1, height: 4, axis: 1, center: Zero);
            Shape capsule = AbilityObjectSweep.ResolveCapsule(upright, twice, center: Zero);
            Equal((upright.Axis, capsule.Kind), (1, ShapeKind.Capsule));
            Equal((capsule.Point0, capsule.Point1), (2 * Up, -2 * Up));
        }

        private static void StoredBytesKeepTheirMeaning()
        {
            var bytes = new byte[HitClaimCodec.MaxSize];
            byte[] stored = { 1, 100, 0, 0, 0, 1, 0, 0x40 };
            That(ViewCodec.TryDecode(stored, out RewindTarget target));
            That(target is { From: 100, To: 101, Fraction: 0x4000 });
            That(bytes.Take(ViewCodec.Encode(target, bytes)).SequenceEqual(stored));

            stored = new byte[] { 2, 100, 0, 0, 0, 0, 0x40, 4, 3, 2, 1, 254, 255, 1, 0, 0, 128, 5 };
            That(PartialViewCodec.TryDecode(stored, out PartialView drawn));
            That(drawn is { Moment: { Tick: 100, FractionBefore: 0x4000 }, HasReceipt: true });
            That(bytes.Take(PartialViewCodec.Encode(drawn, bytes)).SequenceEqual(stored));

            stored = new byte[] { 1, 1, 172, 2, 1, 7, 0, 0, 128, 63, 0, 0, 0, 192, 0, 0, 0, 63 };
            var claims = new HitClaim[1];
            That(HitClaimCodec.TryDecode(stored, claims, out int count) && count == 1);
            That(claims[0] is { Body: 300, Epoch: 1, Part: 2, Point: { X: 1, Y: -2, Z: 0.5f } });
            That(bytes.Take(HitClaimCodec.Encode(claims, bytes)).SequenceEqual(stored));
        }

        private void GeometryIsAddedAndEdited()
        {
            Vector3[] points = { new(-9, 1, -9), new(9, 1, -9), new(0, 1, 9) };
            var samples = new HeightSamples { Columns = 2, Rows = 2, Holes = default };
            samples.Heights = new float[] { 1, 1, 1, 1 };
            samples.Materials = new ushort[] { 4 };
            Geometry[] floors =
            {
                new TriangleMesh(points, indices: new[] { 0, 1, 2 }, materials: samples.Materials),
                new ConvexHull(points),
                new HeightField(samples, scale: new(4, 1, 4), flipDiagonals: false),
            };
            foreach (Geometry floor in floors)
            {
                That(level.Add(new() { Geometry = floor, Scale = 1, Material = 4 }, out var id));
                floor.Dispose();
                That(level.Move(id, new(Up)));
                if (floor is HeightField) That(level.Patch(id, column: 0, row: 0, samples));
                Equal(Cast.Hitscan(new(1, 5, 2), -Up, 9).Run(view, hits), 1);
                Near(hits[0].Distance, 3);
                That(hits[0].Material == 4 && (hits[0].Triangle == null) == floor is ConvexHull);
                That(level.Remove(id));
            }
            Status again = history.Record(12, Players(12), bones: default);
            That(!again && again.Error == Error.RepeatedTick && again.Body == null);
            That(again.ToString().Contains("tick"));
            var refusal = Throws<TargetingException>(() => new ConvexHull(default));
            Equal(refusal.Error, Error.EmptyConvexHull);
        }

        private void CastsHit()
        {
            var options = new QueryOptions { Mask = ~0, Blockers = Walls, CharactersOnly = true };
            (options.IgnoreRoot, options.MaxHits, options.Caster) = (3, 2, CasterRule.Skip);
            (options.RequiredFlags, options.ExcludedFlags, options.SkipTriggers) = (1, 2, true);
            (options.SurfaceNormal, options.Up, options.MinExposure) = (Zero, Up, 0.5f);
            options.TargetsMoveFrom = new(10, 10, 0);
            (options.TargetsTurn, options.ByPriority) = (true, true);
            Equal(Ids(OverlapSphereNearest(view, Zero, 9, options, hits)), "2");
            Equal(AbilityObjectSweep.Sweep(view, Ball, default, Zero, 9 * Ahead, options, hits), 1);
            Equal(Ids(RaycastNearest(view, Zero, Ahead, 50, options, hits)), "2");
            Hit hit = hits[0];
            That(hit is { Priority: 7, Target: { Epoch: 5, Flags: 1, Scale: 1, Recorded: true } });
            Near(hit.Origin.Z + hit.LocalPoint.Z, hit.Point.Z);
            Near(hit.Normal.Z, -1);
            Near(Exposure(view, point: 25 * Ahead, body: hit.Target, options), 0);

            Shape slice = Shape.Sector(radius: 5, angle: 90, height: 2, innerRadius: 1);
            That(slice is { Angle: 90, Height: 2, InnerRadius: 1 });
            Cast[] casts =
            {
                Cast.Blast(center: Zero, radius: 5, options),
                Cast.Sweep(shape: Ball, transform: default, from: Zero, to: 6 * Ahead, options),
                Cast.Swing(shape: Ball, from: default, to: new(6 * Ahead), options),
                Cast.Area(shape: slice, pose: default, options),
                Cast.Area(Shape.Capsule(Zero, 4 * Ahead, radius: 1), default, options),
                Cast.Area(Shape.Cylinder(radius: 5, height: 2, center: Zero), default, options),
                Cast.Area(Shape.Cone(range: 5, angle: 90), default, options),
                Cast.Area(Shape.Ring(innerRadius: 2, radius: 5, height: 2), default, options),
            };
            foreach (Cast cast in casts) Equal(Ids(cast.Run(view, hits)), "2");
            Equal(casts[0].Options.MaxHits, 2);

            var pellets = new RayHit[2];
            Vector3[] directions = { Up, Ahead };
            Equal(RaycastMany(view, Zero, directions, 50, options, pellets), 1);
            That(pellets[0] is { Ray: 1, Hit: { NetworkId: 2 } });
            var solids = new Penetration[3];
            Equal(Cast.Penetration(Zero, Ahead, distance: 5).Run(view, solids), 1);
            Equal(RaycastThrough(view, Zero, Ahead, 20, default, solids), 3);
            That(solids[2] is { StartsInside: false, EndsInside: true });
            Near(solids[2].Entry.Distance + solids[2].Thickness, solids[2].Exit.Distance);
        }

        private void CastsAreExplained()
        {
            Cast first = Cast.Hitscan(Zero, Ahead, 50, options: new() { MaxHits = 1 });
            Explanation why = TargetingDebug.Explain(view, first, body: new() { NetworkId = 3 });
            That(why is { Verdict: Verdict.BeyondCap, FilterReason: FilterReason.None, Rank: 1 });
            That(why is { Rewind: RewindOutcome.Exact, MissDistance: 0, Exposure: null });
            That(!why.IsSwing);
            That(why.Contact?.NetworkId == why.Body.NetworkId && why.Obstacle?.NetworkId == 2);
            That(why.ToString().Contains("3"));
            var lines = new DebugLine[1000];
            That(TargetingDebug.DrawView(view, lines) > 0 && lines[0].Identity.NetworkId == 1);
            That(TargetingDebug.DrawCast(view, Shot, lines) > 0 && lines[0].Kind == LineKind.Shot);
            Near(lines[0].To.Z - lines[0].From.Z, 50);
        }

        private void WeaponsFlyAndSwing()
        {
            using var arrow = new Projectile(new ProjectileSettings { Pierce = 9 });
            (arrow.Settings.StopsAtWalls, arrow.Settings.TargetsMove) = (true, false);
            (arrow.Settings.Shape, arrow.Settings.Transform) = (default, default);
            arrow.Settings.Options.Mask = ~0;
            arrow.Launch(view, position: Zero);
            Equal(arrow.CatchUp(view, path: new[] { Ahead }, struck), 0);
            Equal((arrow.Advance(view, to: 50 * Ahead, struck), arrow.Hits(struck)), (3, 3));
            That(struck[2] is { Step: 2, Hit: { NetworkId: 9 } } && !arrow.IsFlying);
            Near(arrow.Position.Z, 19);
            That(arrow.Deflect(view));

            using var sword = new Swing(new SwingSettings { Options = { MaxHits = 1 } });
            sword.Settings.Shape = Ball;
            (sword.Settings.Blockers, sword.Settings.TargetsMove) = (Walls, true);
            sword.Begin(view, pose: default);
            Equal((sword.Advance(view, to: new(6 * Ahead), struck), sword.Hits(struck)), (1, 1));
            That(!sword.IsSwinging && sword.WeaponPose.Position == struck[0].Pose.Position);
        }

        private void SelectorsChoose()
        {
            var cast = new EventData { Initiator = view.Find(1), Target = null, Tick = 12 };
            (cast.AbilityObject, cast.Peer) = (0, Peer.Owner);
            (TargetSelector, string)[] expected =
            {
                (new AreaTargetSelector { Radius = 5, MaxHits = 5, Shape = null }, "12"),
                (new AreaTargetSelector { Offset = 8 * Ahead, Shape = Ball }, "3"),
                (new ConeTargetSelector { Radius = 9, Angle = 45, MaxHits = 1 }, "2"),
                (new ConeTargetSelector { Offset = 6 * Ahead, ByShape = true }, "3"),
                (new LineTargetSelector { Length = 9, MaxHits = 5, Offset = Up, Radius = 1 }, "23"),
                (new NearestTargetSelector { Radius = 9, Filter = { Mask = 1 } }, "2"),
                (new FurthestTargetSelector { Radius = 9, ByFurthestHitbox = true }, "3"),
                (new RandomTargetSelector { Radius = 9, Pool = 1 }, "2"),
                (new ChainTargetSelector { Length = 3, Radius = 5, HopFromHitbox = true }, "123"),
            };
            foreach ((TargetSelector selector, string ids) in expected)
            {
                Equal(Ids(selector.SelectTargets(view, ref cast, hits)), ids);
            }
            cast.Peer = Peer.Observer;
            That(expected[0].Item1.SelectTargets(view, ref cast, hits, out bool no) == 0 && no);
        }

        private void ClaimsAreChecked()
        {
            var tolerance = new ClaimTolerance { Distance = 0.1f, Ticks = 2, MaxDistance = 1.5f };
            HitClaim[] claims = { new() { Body = 3, Epoch = 5, Part = 0, Point = null } };
            var results = new ClaimResult[1];
            Equal(HitClaims.VerifyClaims(view, Shot, claims, tolerance, results), 1);
            That(results[0] is { Verdict: ClaimVerdict.Accepted, Shortfall: 0 });
            Equal(results[0].Hit.NetworkId, 3);
            MuzzleResult muzzle = HitClaims.VerifyMuzzle(
                view, own: Zero, claimed: Ahead, tolerance: 0.25f, blockers: Walls, ignoreRoot: 0);
            Equal((muzzle.Verdict, muzzle.Muzzle), (ClaimVerdict.Missed, Zero));
            Near(muzzle.Shortfall, 0.75f);
        }

        private void AHistoryIsViewed()
        {
            Equal(history.Ticks(new uint[3]), 3);
            That(history.TryFind(tick: 12, networkId: 2, rig, out BodyState caster));
            RewindTarget target = history.TargetAt(new(tick: 11, fractionBefore: 0x8000));
            var options = new ViewOptions { KeepLive = new LiveBody[] { 3 }, Bones = default };
            (options.NextCaster, options.CasterFraction) = (Players(10)[1], 0x8000);
            (options.MaxRewindTicks, options.UseHulls) = (30, true);
            view.Show(history, target, caster, options);
            Near(view.Find(2)!.Value.Pose.Position.X, 1.5f);
            Equal(view.Find(3)?.Pose.Position.X, 3);

            view.Show(history, null);
            view.ShowMoment(target);
            RewindResult result = view.Result();
            That(result is { Outcome: RewindOutcome.Exact, Reason: RewindReason.None });
            Equal(result.Shown, target);
            var bodies = new Target[3];
            That(view.Bodies(bodies) == 3 && view.StillExists(bodies[1]));
            Equal(view.Colliders(networkId: 2, new Collider[1]), 1);
            Near(view.CarryBack(platform: 2, caster.Pose).Position.X, 0);

            ushort lag = EstimateViewLag(TimeSpan.FromSeconds(0.1), tickRate: 30);
            Equal(ResolveRewind(100, lag, queuedInputs: 1).From, 94u);
        }

        private void PartialUpdatesAreRebuilt()
        {
            var settings = new HistorySettings { PartialUpdates = true, ExtrapolationTicks = 0 };
            (settings.MaxDelayTicks, settings.MaxBlendTicks) = (12, 12);
            (settings.ReceiptPackets, settings.MaxLostUpdates) = (128, 6);
            using var records = new HitboxHistory(settings);
            using var log = new UpdateLog(records);
            using var replica = new Replica(settings);
            for (ushort tick = 10; tick <= 12; tick++)
            {
                SentBody[] sent = { new() { NetworkId = 2, Delay = 0 } };
                ReceivedBody[] received = { new() { State = Players(tick)[1], Delay = 0 } };
                That(records.Record(tick, Players(tick)));
                That(log.Sent(packet: tick, tick, carried: sent, removed: default));
                That(replica.Receive(tick, tick, received, removed: default, bones: default));
            }
            PartialView drawn = replica.ViewAt(moment: new TickOffset(11, 0x8000));
            That(replica.NewestTick == 12 && log.Confirm(drawn) && log.Lost(new int[1]) == 0);

            var honest = new GuardSettings { TickRate = 30, InterpolationTicks = 2 };
            (honest.JitterMilliseconds, honest.LossTicks) = (30, 2);
            using var guard = new ViewGuard(honest);
            var ancient = new RewindTarget(1, 1, 0);
            Equal(guard.Check(ref drawn, castTick: 12, log, TimeSpan.Zero), GuardReason.None);
            Equal(guard.Check(ref ancient, 13, now: 12, TimeSpan.Zero), GuardReason.TooOld);

            // The wall has a network id and was never sent, so these views hide it.
            view.Show(replica, drawn);
            Equal(Ids(Shot.Run(view, hits)), "2");
            view.Show(log, drawn);
            Equal(Ids(Shot.Run(view, hits)), "2");
        }
    }
}
