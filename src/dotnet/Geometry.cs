using System;
using System.Numerics;
using static FishMMO.Targeting.Native;

namespace FishMMO.Targeting
{
    /// <summary>
    /// Immutable geometry that any number of colliders may share. It is never collected, so dispose
    /// of it once you have added them; they keep their share.
    /// </summary>
    public abstract class Geometry : NativeObject
    {
        private protected Geometry() { }

        internal IntPtr Key => IsClosed ? throw new ObjectDisposedException(nameof(Geometry)) : key;
        private IntPtr key;

        private protected void Created(Error error)
        {
            Check(error);
            key = Shared<Geometry>.Add(this);
        }

        private protected sealed override void Destroy()
        {
            Shared<Geometry>.Remove(key);
            fishmmo_geometry_destroy(handle);
        }
    }

    /// <summary>A surface of two-sided triangles.</summary>
    public sealed class TriangleMesh : Geometry
    {
        /// <summary>
        /// Copies three indices for each triangle, and no materials or one for each, where 65,535
        /// is none.
        /// </summary>
        public unsafe TriangleMesh(
            ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices,
            ReadOnlySpan<ushort> materials = default)
        {
            fixed (Vector3* firstVertex = &First(vertices))
            fixed (int* firstIndex = &First(indices))
            fixed (ushort* firstMaterial = &First(materials))
            {
                Created(fishmmo_geometry_create_mesh(
                    firstVertex, (nuint)vertices.Length, firstIndex, (nuint)indices.Length,
                    firstMaterial, (nuint)materials.Length, out handle));
            }
        }
    }

    /// <summary>The smallest convex solid that holds some points.</summary>
    public sealed class ConvexHull : Geometry
    {
        /// <summary>The points may repeat, lie inside, or lie in one plane.</summary>
        public unsafe ConvexHull(ReadOnlySpan<Vector3> points)
        {
            fixed (Vector3* first = &First(points))
            {
                Created(
                    fishmmo_geometry_create_convex_hull(first, (nuint)points.Length, out handle));
            }
        }
    }
}
