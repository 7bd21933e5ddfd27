# The parts of Bullet 3.24 that the simulation uses, compiled with the project's flags.

include(FetchContent)
set(unpacked_bullet ${PROJECT_SOURCE_DIR}/build/bullet-source) # from scripts/setup
if(NOT FETCHCONTENT_SOURCE_DIR_BULLET AND EXISTS ${unpacked_bullet})
  set(FETCHCONTENT_SOURCE_DIR_BULLET ${unpacked_bullet})
endif()
FetchContent_Declare(bullet
  GIT_REPOSITORY https://github.com/bulletphysics/bullet3.git
  GIT_TAG 7dee3436e747958e7088dfdcea0e4ae031ce619e
  SOURCE_SUBDIR no-cmake-project)
FetchContent_MakeAvailable(bullet)

set(bullet_parts
  LinearMath/btAlignedAllocator
  LinearMath/btQuickprof
  LinearMath/btThreads
  LinearMath/btVector3
  BulletCollision/BroadphaseCollision/btQuantizedBvh
  BulletCollision/CollisionDispatch/btCollisionObject
  BulletCollision/CollisionShapes/btBoxShape
  BulletCollision/CollisionShapes/btCapsuleShape
  BulletCollision/CollisionShapes/btCollisionShape
  BulletCollision/CollisionShapes/btConeShape
  BulletCollision/CollisionShapes/btConvexHullShape
  BulletCollision/CollisionShapes/btConvexInternalShape
  BulletCollision/CollisionShapes/btConvexPointCloudShape
  BulletCollision/CollisionShapes/btConvexPolyhedron
  BulletCollision/CollisionShapes/btConvexShape
  BulletCollision/CollisionShapes/btCylinderShape
  BulletCollision/CollisionShapes/btOptimizedBvh
  BulletCollision/CollisionShapes/btPolyhedralConvexShape
  BulletCollision/CollisionShapes/btSphereShape
  BulletCollision/CollisionShapes/btStridingMeshInterface
  BulletCollision/CollisionShapes/btTriangleCallback
  BulletCollision/CollisionShapes/btTriangleIndexVertexArray
  BulletCollision/NarrowPhaseCollision/btGjkEpa2
  BulletCollision/NarrowPhaseCollision/btPersistentManifold
  BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver
  BulletDynamics/ConstraintSolver/btTypedConstraint
  BulletDynamics/Dynamics/btRigidBody
  LinearMath/btConvexHullComputer
  LinearMath/btGeometryUtil)
list(TRANSFORM bullet_parts REPLACE "(.+)" "${bullet_SOURCE_DIR}/src/\\1.cpp")

add_library(hookline_bullet STATIC ${bullet_parts})
target_include_directories(hookline_bullet SYSTEM PUBLIC ${bullet_SOURCE_DIR}/src)
target_compile_options(hookline_bullet PRIVATE -w
  PUBLIC "SHELL:-include ${PROJECT_SOURCE_DIR}/shared/sim/physics/bullet_prelude.hpp")
target_link_libraries(hookline_bullet PUBLIC hookline_math)
