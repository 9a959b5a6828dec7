//! A shape of a game's own, in either dimension.

/// Declares the module `own_shape` for one of the Rapier crates that `sealegs` exports.
#[macro_export]
macro_rules! own_shape {
    ($rapier:ident) => {
        pub mod own_shape {
            use sealegs::$rapier::parry::bounding_volume::BoundingSphere;
            use sealegs::$rapier::parry::partitioning::{Bvh, BvhBuildStrategy};
            use sealegs::$rapier::parry::query::details::NormalConstraints;
            use sealegs::$rapier::parry::query::{PointQuery, RayCast};
            use sealegs::$rapier::prelude::*;

            /// Only every third index of a composite shape has a part.
            const SPARSE: usize = 3;

            /// Makes a custom shape with the support map of `shape`, or an opaque one without it.
            pub fn like(shape: SharedShape, is_opaque: bool) -> SharedShape {
                SharedShape::new(Own {
                    parts: vec![(Pose::IDENTITY, shape)],
                    tree: None,
                    is_opaque,
                })
            }

            /// Makes a custom composite shape, whose tree is not the one that a compound would have.
            /// Parry needs at least three `parts` for such a tree.
            pub fn composite(parts: Vec<(Pose, SharedShape)>) -> SharedShape {
                let leaves = parts.iter().enumerate().rev();
                let leaves =
                    leaves.map(|(at, (pose, part))| (SPARSE * at, part.compute_aabb(pose)));
                let tree = Some(Bvh::from_iter(BvhBuildStrategy::Ploc, leaves));
                SharedShape::new(Own { parts, tree, is_opaque: true })
            }

            #[derive(Clone)]
            struct Own {
                parts: Vec<(Pose, SharedShape)>,
                tree: Option<Bvh>,
                is_opaque: bool,
            }

            impl RayCast for Own {
                fn cast_local_ray_and_get_normal(
                    &self,
                    ray: &Ray,
                    most: f32,
                    solid: bool,
                ) -> Option<RayIntersection> {
                    let parts = self.parts.iter();
                    parts
                        .filter_map(|(pose, it)| it.cast_ray_and_get_normal(pose, ray, most, solid))
                        .min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact))
                }
            }

            impl PointQuery for Own {
                fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
                    let all = self.parts.iter().map(|(at, it)| it.project_point(at, point, solid));
                    all.min_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point)))
                        .unwrap()
                }

                fn project_local_point_and_get_feature(
                    &self,
                    point: Vector,
                ) -> (PointProjection, FeatureId) {
                    (self.project_local_point(point, false), FeatureId::Unknown)
                }
            }

            impl CompositeShape for Own {
                fn map_part_at(
                    &self,
                    index: u32,
                    visit: &mut dyn FnMut(
                        Option<&Pose>,
                        &dyn Shape,
                        Option<&dyn NormalConstraints>,
                    ),
                ) {
                    let (pose, part) = &self.parts[index as usize / SPARSE];
                    visit(Some(pose), &**part, None);
                }

                fn bvh(&self) -> &Bvh {
                    self.tree.as_ref().unwrap()
                }
            }

            impl Shape for Own {
                fn compute_local_aabb(&self) -> Aabb {
                    self.tree.as_ref().map_or(self.parts[0].1.compute_local_aabb(), Bvh::root_aabb)
                }

                fn compute_local_bounding_sphere(&self) -> BoundingSphere {
                    self.compute_local_aabb().bounding_sphere()
                }

                fn clone_dyn(&self) -> Box<dyn Shape> {
                    Box::new(self.clone())
                }

                fn scale_dyn(&self, _: Vector, _: u32) -> Option<Box<dyn Shape>> {
                    None
                }

                fn mass_properties(&self, density: f32) -> MassProperties {
                    self.parts[0].1.mass_properties(density)
                }

                fn shape_type(&self) -> ShapeType {
                    ShapeType::Custom
                }

                fn as_typed_shape(&self) -> TypedShape<'_> {
                    TypedShape::Custom(self)
                }

                fn ccd_thickness(&self) -> f32 {
                    self.parts[0].1.ccd_thickness()
                }

                fn ccd_angular_thickness(&self) -> f32 {
                    self.parts[0].1.ccd_angular_thickness()
                }

                fn as_support_map(&self) -> Option<&dyn SupportMap> {
                    self.parts[0].1.as_support_map().filter(|_| !self.is_opaque)
                }

                fn as_composite_shape(&self) -> Option<&(dyn CompositeShape + Sync)> {
                    self.tree.as_ref().and(Some(self))
                }
            }
        }
    };
}
