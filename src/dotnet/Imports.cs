using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace FishMMO.Targeting
{
    // The functions of <fishmmo/targeting.h>. Every struct is blittable, so none is copied.
    // The calls of a shot take bare pointers, since Mono marshals a SafeHandle slowly.
    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr fishmmo_status_message(Error status);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_fingerprint(out ulong fingerprint);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_pose_to_world(
            in Pose pose, in Vector3 local, out Vector3 world);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_pose_to_local(
            in Pose pose, in Vector3 world, out Vector3 local);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_pose_forward(in Pose pose, out Vector3 forward);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_pose_blend(
            in Pose from, in Pose to, ushort fraction, out Pose blend);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_distance(
            in Vector3 a, in Vector3 b, out float distance);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_aim_encode(in Vector3 direction, out uint code);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_aim_decode(uint code, out Vector3 direction);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_aim_rotation(
            in Vector3 direction, out Quaternion rotation);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_name_key(byte* name, nuint length, out int key);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_position_key(in Vector3 position, out int key);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_is_within_cone(
            in Vector3 origin, in Vector3 forward, in Vector3 point, float degrees,
            out byte within);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_shape_resolve(
            in Shape shape, in ShapeTransform transform, Vector3* center, out Shape resolved);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_geometry_create_mesh(
            Vector3* vertices, nuint vertexCount, int* indices, nuint indexCount, ushort* materials,
            nuint materialCount, out IntPtr geometry);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_geometry_create_convex_hull(
            Vector3* points, nuint count, out IntPtr geometry);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_geometry_create_height_field(
            in NativeHeightSamples samples, in Vector3 scale, byte flipDiagonals,
            out IntPtr geometry);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void fishmmo_geometry_destroy(IntPtr geometry);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_scene_create(out IntPtr scene);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void fishmmo_scene_destroy(IntPtr scene);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_scene_add(
            ReferenceScene scene, in Collider collider, out ColliderId id);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_scene_move(
            ReferenceScene scene, ColliderId id, in Pose pose);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_scene_remove(ReferenceScene scene, ColliderId id);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_scene_patch(
            ReferenceScene scene, ColliderId id, uint column, uint row,
            in NativeHeightSamples samples);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_rig_create(
            Hitbox* hitboxes, nuint count, Hitbox* hull, out IntPtr rig);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void fishmmo_rig_destroy(IntPtr rig);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_default_history_settings(
            [Out] HistorySettings settings);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_history_create(
            HistorySettings settings, out IntPtr history);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void fishmmo_history_destroy(IntPtr history);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_history_record(
            HitboxHistory history, uint tick, BodyState* bodies, nuint bodyCount, Pose* bones,
            nuint boneCount, out int culprit);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_history_clear(HitboxHistory history);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_history_ticks(
            HitboxHistory history, uint* ticks, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_history_target_at(
            HitboxHistory history, in TickOffset moment, out RewindTarget target);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_history_find(
            HitboxHistory history, uint tick, int id, out BodyState body, Pose* bones,
            nuint capacity);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_log_create(HitboxHistory history, out IntPtr log);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void fishmmo_log_destroy(IntPtr log);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_log_sent(
            UpdateLog log, ushort packet, uint tick, SentBody* carried, nuint carriedCount,
            int* removed, nuint removedCount, out int culprit);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_log_confirm(UpdateLog log, in PartialView view);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_log_lost(
            UpdateLog log, int* ids, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_replica_create(
            HistorySettings settings, out IntPtr replica);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void fishmmo_replica_destroy(IntPtr replica);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_replica_receive(
            Replica replica, ushort packet, uint tick, ReceivedBody* carried, nuint carriedCount,
            Pose* bones, nuint boneCount, int* removed, nuint removedCount, out int culprit);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_replica_newest_tick(Replica replica, out uint tick);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_replica_view_at(
            Replica replica, in TickOffset moment, out PartialView view);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_rewind_target_encode(
            in RewindTarget target, byte* bytes, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_rewind_target_decode(
            byte* bytes, nuint count, out RewindTarget target);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_partial_view_encode(
            in PartialView view, byte* bytes, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_partial_view_decode(
            byte* bytes, nuint count, out PartialView view);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_default_guard_settings([Out] GuardSettings settings);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_guard_create(GuardSettings settings, out IntPtr guard);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void fishmmo_guard_destroy(IntPtr guard);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_guard_check(
            ViewGuard guard, ref RewindTarget view, uint castTick, uint now, int roundTrip,
            out GuardReason reason);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_guard_check_partial(
            ViewGuard guard, ref PartialView view, uint castTick, UpdateLog log, int roundTrip,
            out GuardReason reason);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_estimate_view_lag(
            int roundTrip, uint tickRate, out ushort lag);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_resolve_rewind(
            uint serverTick, ushort lag, uint queuedInputs, out RewindTarget target);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_view_create(ReferenceScene scene, out IntPtr view);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void fishmmo_view_destroy(IntPtr view);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_view_show_history(
            IntPtr view, IntPtr history, RewindTarget* target, int caster,
            NativeViewOptions* options);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_view_show_log(
            IntPtr view, IntPtr log, PartialView* seen, int caster, NativeViewOptions* options);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_view_show_replica(
            IntPtr view, IntPtr replica, PartialView* seen, int caster, NativeViewOptions* options);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_view_show_moment(
            RewoundScene view, RewindTarget* target);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_view_result(
            RewoundScene view, out RewindResult result);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_view_find(RewoundScene view, int id, out Target body);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_view_bodies(
            RewoundScene view, Target* bodies, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_view_colliders(
            RewoundScene view, int id, Collider* colliders, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_view_still_exists(
            RewoundScene view, in Target target, out byte exists);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_view_carry_back(
            RewoundScene view, in BodyState platform, in Pose pose, out Pose carried);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_run_cast(
            IntPtr view, Cast* cast, Hit* hits, nuint capacity, nuint* count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_raycast_many(
            RewoundScene view, in Vector3 origin, Vector3* directions, nuint directionCount,
            float length, in QueryOptions options, RayHit* hits, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_run_penetration(
            RewoundScene view, in Cast cast, Penetration* solids, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_exposure(
            RewoundScene view, in Vector3 point, in Target body, in QueryOptions options,
            out float share);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_default_projectile_settings(
            [Out] ProjectileSettings settings);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_projectile_create(out IntPtr projectile);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void fishmmo_projectile_destroy(IntPtr projectile);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_projectile_launch(
            Projectile projectile, RewoundScene view, in Vector3 position);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_projectile_advance(
            Projectile projectile, RewoundScene view, ProjectileSettings settings, in Vector3 to);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_projectile_catch_up(
            Projectile projectile, RewoundScene view, ProjectileSettings settings, Vector3* path,
            nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_projectile_hits(
            Projectile projectile, StepHit* hits, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_projectile_deflect(
            Projectile projectile, RewoundScene view, out byte deflected);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_projectile_state(
            Projectile projectile, out Vector3 position, out byte flying);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_default_swing_settings([Out] SwingSettings settings);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_swing_create(out IntPtr swing);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void fishmmo_swing_destroy(IntPtr swing);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_swing_begin(
            Swing swing, RewoundScene view, in Pose pose);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_swing_advance(
            Swing swing, RewoundScene view, SwingSettings settings, in Pose to);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_swing_hits(
            Swing swing, StepHit* hits, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_swing_state(
            Swing swing, out Pose pose, out byte swinging);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_claims_encode(
            HitClaim* claims, nuint claimCount, byte* bytes, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_claims_decode(
            byte* bytes, nuint byteCount, HitClaim* claims, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_default_claim_settings([Out] ClaimTolerance settings);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_verify_claims(
            RewoundScene view, in Cast cast, HitClaim* claims, nuint claimCount,
            ClaimTolerance settings, ClaimResult* results, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_default_muzzle_settings(out MuzzleSettings settings);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_verify_muzzle(
            RewoundScene view, in Vector3 own, in Vector3 claimed, in MuzzleSettings settings,
            out MuzzleResult result);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_default_selector_settings(
            SelectorKind kind, out SelectorSettings settings);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_select(
            RewoundScene view, in SelectorSettings selector, ref EventData eventData, Hit* hits,
            nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_explain(
            RewoundScene view, in Cast cast, in Identity body, out Explanation explanation);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_explanation_message(
            in Explanation explanation, byte* text, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Error fishmmo_draw(
            RewoundScene view, Cast* cast, DebugLine* lines, nuint capacity, out nuint count);
    }
}
