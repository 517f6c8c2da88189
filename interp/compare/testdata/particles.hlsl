// Moves particles, bounces them off a height field and bins the survivors.

struct Particle {
  float3 position;
  float life;
  float3 velocity;
  uint flags;
};

cbuffer Frame {
  float3 gravity;
  float step;
  uint count, substeps;
  float restitution;
};

Texture2D<float> Ground;
SamplerState Smooth;
RWStructuredBuffer<Particle> Particles;
AppendStructuredBuffer<uint> Dead;
RWByteAddressBuffer Bins;

groupshared uint bins[8];

[numthreads(32, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  if (lane < 8)
    bins[lane] = 0;
  GroupMemoryBarrierWithGroupSync();

  if (id < count) {
    Particle p = Particles[id];
    for (uint i = 0; i < min(substeps, 3); i++) {
      if (p.flags & 4)
        p.velocity += gravity * step;
      p.position += p.velocity * step;
      float height = Ground.SampleLevel(Smooth, p.position.xz * 0.1, 0);
      if (p.position.y < height) {
        p.position.y = height;
        p.velocity = reflect(p.velocity, normalize(float3(p.position.x, 2, height))) * restitution;
      }
    }
    p.life -= step * 0.5;
    p.flags = (p.flags ^ p.flags >> 5) * 31 + id;
    Particles[id] = p;
    if (p.life < 0)
      Dead.Append(id);
    else
      InterlockedAdd(bins[p.flags % 7], 1);
  }

  GroupMemoryBarrierWithGroupSync();
  if (lane < 8)
    Bins.InterlockedAdd(lane * 4, bins[lane]);
}
