// The names are those that Clang gives.
// RUN: %hlslc -T lib_6_6 -fcgl %s -Fc %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: validate %t.ll
// CHECK: %"layout.n::Particle" = type { [3 x float], i32 }
// CHECK: @llvm.global_ctors = appending global
namespace n {
struct Particle {
  float3 position;
  bool alive;
  void kill() { alive = false; }
};
}
RWStructuredBuffer<n::Particle> Particles : register(u0);
float external(float);

// CHECK-DAG: define float @_Z4stepDv3_fRS_RN1n8ParticleE(<3 x float> %by, ptr noalias %moved, ptr noalias %p)
// CHECK-DAG: declare float @_Z8externalf(float
// CHECK-DAG: define hidden void @_ZN1n8Particle4killEv(ptr %this)
// CHECK-DAG: call i32 @"llvm.dx.resource.updatecounter.{{.*}}, i8 1)
export float step(float3 by, inout float3 moved, out n::Particle p) {
  moved += by;
  p = Particles[0];
  Particles[Particles.IncrementCounter()].kill();
  return external(by.x);
}
