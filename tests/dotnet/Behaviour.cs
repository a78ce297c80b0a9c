using System;
using System.Linq;
using System.Numerics;

namespace FishMMO.Targeting.Tests
{
    internal static class Behaviour
    {
        private static Rig Ball() => new(new[] { new Hitbox { Shape = Shape.Sphere(0.5f) } });

        private static BodyState Body(int id, Rig rig, float x, float z) => new()
        {
            Identity = { Character = -1 - id, NetworkId = id },
            Rig = rig,
            Pose = new(new(x, 0, z)),
        };

        private static int Shoot(RewoundScene view, Span<Hit> hits) =>
            LagCompensatedQuery.RaycastNearest(view, default, Vector3.UnitZ, 100, default, hits);

        internal static void DefaultsAreThoseOfCpp()
        {
            var history = new HistorySettings();
            Assert.Equal((history.TickRate, history.WindowMilliseconds), (30u, 500));
            Assert.Equal((history.MaxViewSpan, history.PartialUpdates), (8u, false));
            Assert.Equal((history.MaxDelayTicks, history.MaxBlendTicks), (12u, 12u));
            Assert.Equal((history.ReceiptPackets, history.MaxLostUpdates), (128u, 6u));
            var guard = new GuardSettings();
            Assert.Equal((guard.InterpolationTicks, guard.JitterMilliseconds), (2u, 30));
            var claim = new ClaimTolerance();
            Assert.Equal((claim.Distance, claim.Ticks, claim.MaxDistance), (0.1f, 2f, 1.5f));
            Assert.Equal(new QueryOptions().Mask, ~0);
            Assert.Equal(new Identity().NetworkId, null);
            Assert.Equal(
                (new ConeTargetSelector().Angle, new ChainTargetSelector().Length), (45f, 3));
            Assert.That(new ProjectileSettings() is { StopsAtWalls: true, TargetsMove: false });
            Assert.That(new SwingSettings() is { Blockers: ~0, TargetsMove: true });
            Assert.Equal(new ClaimResult().Verdict, ClaimVerdict.Invalid);
        }

        internal static void RefusalsSayWhy()
        {
            static Error ErrorOf(Action action) => Assert.Throws<TargetingException>(action).Error;
            using Rig rig = Ball();
            using var history = new HitboxHistory(new());
            Status status = history.Record(1, new[] { Body(0, rig, float.NaN, 0) });
            Assert.Equal((status.Error, status.Body), (Error.BadPosition, 0));
            Assert.That(!status && status.ToString().StartsWith("body 0: a position"));
            Assert.Equal(history.Record(1, default).Error, Error.RepeatedTick);

            BodyState boned = Body(1, rig, 0, 0);
            (boned.FirstBone, boned.BoneCount) = (-1, 1);
            Assert.Equal(
                ErrorOf(() => history.Record(2, new[] { boned }, new Pose[1])), Error.BadArgument);
            Assert.Equal(
                ErrorOf(() => new HitboxHistory(new() { TickRate = 0 })), Error.BadSettings);
            Assert.Equal(ErrorOf(() => new UpdateLog(history)), Error.BadSettings);
            Assert.Equal(ErrorOf(() => new Replica(new())), Error.BadSettings);
            Assert.Equal(
                ErrorOf(() => new Rig(new[] { new Hitbox { Layer = 32 } })), Error.BadLayer);
            Assert.Equal(ErrorOf(() => new TriangleMesh(new Vector3[1], new[] { 0, 0, -1 })),
                Error.BadIndex);
            Assert.Equal(ErrorOf(() => new ConvexHull(default)), Error.EmptyConvexHull);
            Assert.Equal(ErrorOf(() => ViewCodec.Encode(default, new byte[7])), Error.ShortBuffer);
            Assert.That(!ViewCodec.TryDecode(new byte[8], out _));
            Assert.That(!PartialViewCodec.TryDecode(default, out _));
            Assert.That(!HitClaimCodec.TryDecode(new byte[] { 1, 1, 5, 0, 2 }, default, out _));

            using var level = new ReferenceScene();
            Assert.That(level.Add(default, out ColliderId id) && level.Remove(id));
            Assert.Equal(level.Move(id, default).Error, Error.BadHandle);
        }

        internal static void NullIsAlwaysAnArgumentError()
        {
            using var level = new ReferenceScene();
            using var view = new RewoundScene(level);
            using var bolt = new Projectile(new());
            using var sword = new Swing(new());
            Action[] mistakes =
            {
                () => new RewoundScene(null!),
                () => new HitboxHistory(null!),
                () => new UpdateLog(null!),
                () => new Replica(null!),
                () => new ViewGuard(null!),
                () => new Projectile(null!),
                () => new Swing(null!),
                () => bolt.Settings = null!,
                () => sword.Settings = null!,
                () => bolt.Launch(null!, default),
                () => Shoot(null!, default),
                () => Cast.Blast(default, 1).Run(null!, new Hit[1]),
                () => HitClaims.VerifyClaims(view, default, default, null!, default),
            };
            foreach (Action mistake in mistakes) Assert.Throws<ArgumentNullException>(mistake);
        }

        internal static void VerifyClaimsCountsThoseThatItAccepts()
        {
            using Rig rig = Ball();
            using var level = new ReferenceScene();
            using var history = new HitboxHistory(new());
            using var view = new RewoundScene(level);
            history.Record(1, new[] { Body(1, rig, 0, 5), Body(2, rig, 9, 5) });
            view.Show(history, null);
            HitClaim[] claims = { new() { Body = 2 }, new() { Body = 1 } };
            Cast shot = Cast.Hitscan(default, Vector3.UnitZ, 9);
            int Verify(int room) =>
                HitClaims.VerifyClaims(view, shot, claims, new(), new ClaimResult[room]);
            Assert.Equal(Verify(3), 1);
            Assert.Equal(
                Assert.Throws<TargetingException>(() => Verify(1)).Error, Error.ShortBuffer);
        }

        internal static void DisposalInAnyOrderIsSafe()
        {
            Rig rig = Ball();
            var level = new ReferenceScene();
            var history = new HitboxHistory(new());
            var hull = new ConvexHull(
                new[] { new Vector3(-1, -1, 9), new(1, -1, 9), new(0, 1, 9) });
            var wall = new Collider { Geometry = hull };
            BodyState[] bodies = { Body(1, rig, 0, 5) };
            Assert.That(level.Add(wall, out _) && history.Record(1, bodies));
            var view = new RewoundScene(level);
            view.Show(
                history, null, options: new() { KeepLive = new LiveBody[] { Body(2, rig, 0, 7) } });

            rig.Dispose();
            hull.Dispose();
            Assert.Throws<ObjectDisposedException>(() => history.Record(2, bodies));
            Assert.Throws<ObjectDisposedException>(() => level.Add(wall, out _));
            history.Dispose();
            level.Dispose();
            Assert.Throws<ObjectDisposedException>(() => view.Show(history, null));
            Assert.Equal(Shoot(view, default), 3);
            view.Dispose();
            Assert.Throws<ObjectDisposedException>(() => Shoot(view, default));

            // Only a struct refers to this rig.
            bodies[0].Rig = Ball();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            using var later = new HitboxHistory(new());
            Assert.That(later.Record(1, bodies));
            bodies[0].Rig!.Dispose();
        }

        // The allocator tends to give a new object the address of the last one that was freed.
        internal static void AStructNeverNamesALaterObject()
        {
            static void Refused(Action action) => Assert.Throws<ObjectDisposedException>(action);
            var settings = new HistorySettings { PartialUpdates = true };
            using var level = new ReferenceScene();
            using var history = new HitboxHistory(settings);
            using var replica = new Replica(settings);
            using var view = new RewoundScene(level);
            for (int round = 0; round < 20; round++)
            {
                BodyState body;
                using (Rig gone = Ball()) body = Body(1, gone, 0, 5);
                using Rig rig = Ball();
                Assert.That(body.Rig is null);
                Refused(() => history.Record(1, new[] { Body(2, rig, 0, 0), body }));
                Refused(() => replica.Receive(1, 1, new[] { new ReceivedBody { State = body } }));
                Refused(() => view.Show(history, null, body));
                Refused(() => view.Show(history, null, 1, new() { NextCaster = body }));
                Refused(() => view.Show(
                    history, null, options: new() { KeepLive = new LiveBody[] { body } }));
                Refused(() => view.CarryBack(body, default));

                Collider wall;
                Hitbox hitbox;
                using (var gone = new ConvexHull(new Vector3[1]))
                {
                    (wall, hitbox) = (new() { Geometry = gone }, new() { Geometry = gone });
                }
                using var hull = new ConvexHull(new Vector3[1]);
                Assert.That(wall.Geometry is null && hitbox.Geometry is null);
                Refused(() => level.Add(wall, out _));
                Refused(() => new Rig(new[] { hitbox }));
                Refused(() => new Rig(new Hitbox[1], hitbox));
            }
            Assert.Equal(history.Ticks(default), 0);
        }

        internal static void ShortSpansGetTheFullCount()
        {
            using Rig rig = Ball();
            using var level = new ReferenceScene();
            using var history = new HitboxHistory(new());
            using var view = new RewoundScene(level);
            history.Record(
                1, Enumerable.Range(0, 5).Select(id => Body(id, rig, 0, 10 - id)).ToArray());
            view.Show(history, null);
            var hits = new Hit[3];
            Assert.Equal(Shoot(view, hits.AsSpan(0, 2)), 5);
            Assert.Equal((hits[0].NetworkId, hits[1].NetworkId, hits[2].NetworkId), (4, 3, null));
            Assert.Equal(hits[0].Target.Identity.Character, -5);
            Assert.Equal((view.Bodies(default), view.Colliders(1, default)), (5, 1));
            Assert.That(TargetingDebug.DrawView(view, default) > 5);

            var watched = new EventData { Initiator = view.Find(0), Peer = Peer.Observer };
            Assert.Equal(new AreaTargetSelector().SelectTargets(
                view, ref watched, hits, out bool declined), 0);
            Assert.That(declined);
        }

        internal static void ShapesScaleByUnitysRules()
        {
            var halfTurn = new ShapeTransform(new(0, 1, 0, 0), new(2, -3, 1));
            Shape sphere = Shape.Sphere(1, new(1, 1, 1));
            Assert.Equal(AbilityObjectSweep.WorldRadius(sphere, halfTurn), 3);
            Assert.Equal(AbilityObjectSweep.CenterOffset(sphere, halfTurn), new(-2, -3, -1));
            Assert.Equal(AbilityObjectSweep.WorldHalfExtents(Shape.Box(Vector3.One), halfTurn),
                new(2, 3, 1));
            Shape capsule = AbilityObjectSweep.ResolveCapsule(
                Shape.AxisCapsule(0.5f, 2), halfTurn, new(0, 10, 0));
            Assert.Equal((capsule.Point0.Y, capsule.Point1.Y, capsule.Radius), (12f, 8f, 1f));
            Assert.Equal(sphere.Scaled(new(2, 2, 2)).Center, new(2, 2, 2));
            Assert.Equal(sphere.Scaled(Vector3.Zero), Shape.Sphere(0));
            Assert.Equal(Shape.Box(Vector3.One).Scaled(Vector3.Zero), Shape.Box(Vector3.Zero));

            var pose = new Pose(new(1, 2, 3), halfTurn.Rotation);
            Assert.Equal(pose.ToWorld(new(10, 20, 30)), new(-9, 22, -27));
            Assert.Equal(pose.ToLocal(new(-9, 22, -27)), new(10, 20, 30));
            Assert.Equal(pose.Forward, -Vector3.UnitZ);
            Assert.Equal(Pose.Blend(default, pose, 32768).Position, new(0.5f, 1, 1.5f));
            Assert.Equal(Determinism.Distance(new(3, 0, 0), new(0, 4, 0)), 5);
            Assert.That(TargetOrdering.IsWithinCone(default, Vector3.UnitZ, new(1, 0, 2), 60));
            Assert.That(!TargetOrdering.IsWithinCone(default, Vector3.UnitZ, new(1, 0, 2), 50));
        }

        internal static void ViewsShowWhatWasRecorded()
        {
            using Rig rig = Ball();
            using var level = new ReferenceScene();
            using var history = new HitboxHistory(new());
            using var view = new RewoundScene(level);
            for (uint tick = 100; tick <= 110; tick += 2)
            {
                BodyState[] bodies = { Body(0, rig, tick - 100, 0), Body(1, rig, tick - 100, 5) };
                (bodies[1].FirstBone, bodies[1].BoneCount) = (1, 1);
                history.Record(tick, bodies, new Pose[] { default, new(new(0, tick, 0)) });
            }
            Assert.Equal(history.Ticks(default), 6);
            RewindTarget target = history.TargetAt(new(105));
            Assert.Equal(target, new(104, 106, 32768));
            var bones = new Pose[1];
            Assert.That(history.TryFind(102, 1, rig, out BodyState found, bones));
            Assert.Equal(
                (found.Pose.Position.X, found.BoneCount, bones[0].Position.Y), (2f, 1, 102f));
            Assert.That(!history.TryFind(101, 1, rig, out _));

            view.Show(history, target, Body(0, rig, 20, 0),
                new() { NextCaster = Body(0, rig, 24, 0), CasterFraction = 16384 });
            Assert.Equal(view.Result().Outcome, RewindOutcome.Exact);
            Assert.Equal((view.Find(0)?.Pose.Position.X, view.Find(1)?.Pose.Position.X), (21f, 5f));
            Assert.That(view.Find(2) is null && view.StillExists(view.Find(1)!.Value));
            var colliders = new Collider[1];
            view.Colliders(1, colliders);
            Assert.Equal((colliders[0].Offset.Position.Y, colliders[0].Shape.Radius), (105f, 0.5f));
            Assert.Equal(view.CarryBack(1, new(new(11, 0, 5))).Position, new(6, 0, 5));
            Assert.Equal(
                LagCompensatedQuery.Exposure(view, default, view.Find(1)!.Value, default), 1);
            view.ShowMoment(null);
            Assert.Equal(view.Find(1)?.Pose.Position.X, 10);
            view.Show(history, target, options: new() { MaxRewindTicks = 2 });
            Assert.Equal(view.Result().Reason, RewindReason.OverRewindLimit);
            view.Show(null, null);
            Assert.Equal(view.Result().Reason, RewindReason.NoHistory);

            Span<byte> bytes = stackalloc byte[ViewCodec.Size];
            Assert.That(
                ViewCodec.TryDecode(bytes[..ViewCodec.Encode(target, bytes)], out var sent));
            Assert.Equal(sent, target);
            using var guard = new ViewGuard(new() { JitterMilliseconds = 0, LossTicks = 0 });
            Assert.Equal(guard.Check(ref sent, 1, 110, TimeSpan.Zero), GuardReason.TooOld);
            Assert.Equal(sent.From, 108u);
            ushort lag = LagCompensatedQuery.EstimateViewLag(TimeSpan.FromMilliseconds(50), 30);
            Assert.Equal(LagCompensatedQuery.ResolveRewind(110, lag, 1), new(105, 106, 32768));
            history.Clear();
            Assert.Equal(history.Ticks(default), 0);
        }

        internal static void TargetsMoveIfTheSettingsSaySo()
        {
            using Rig rig = Ball();
            using var level = new ReferenceScene();
            using var history = new HitboxHistory(new());
            using var view = new RewoundScene(level);
            history.Record(1, new[] { Body(1, rig, -2, 2) });
            history.Record(2, new[] { Body(1, rig, 2, 2) });
            foreach (bool moves in new[] { false, true })
            {
                using var bolt = new Projectile(new() { TargetsMove = moves });
                using var sword = new Swing(new() { TargetsMove = moves });
                view.Show(history, new RewindTarget(1, 1, 0));
                bolt.Launch(view, default);
                sword.Begin(view, default);
                view.ShowMoment(null);
                Assert.Equal(bolt.Advance(view, new(0, 0, 4), default), moves ? 1 : 0);
                Assert.Equal(sword.Advance(view, new(new(0, 0, 4)), default), moves ? 1 : 0);
            }
        }

        internal static void AProjectileCatchesUp()
        {
            using Rig rig = Ball();
            using var level = new ReferenceScene();
            using var history = new HitboxHistory(new());
            using var view = new RewoundScene(level);
            using var bolt = new Projectile(new() { Pierce = 5 });
            for (uint tick = 0; tick <= 10; tick++)
            {
                history.Record(tick, new[] { Body(1, rig, tick - 6f, 3), Body(2, rig, 0, 5) });
            }
            view.Show(history, new RewindTarget(4, 4, 0));
            bolt.Launch(view, default);
            Vector3[] path = { new(0, 0, 2), new(0, 0, 4), new(0, 0, 6) };
            Assert.Equal(bolt.CatchUp(view, path, default), 2);
            var hits = new StepHit[2];
            bolt.Hits(hits);
            Assert.Equal((hits[0].Hit.NetworkId, hits[0].Step, hits[1].Step), (1, 2u, 3u));
            Assert.Near(hits[1].Pose.Position.Z, 4.5f);
            Assert.Equal((bolt.IsFlying, bolt.Position), (false, path[2]));
        }
    }
}
