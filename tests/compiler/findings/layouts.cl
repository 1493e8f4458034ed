typedef struct {
  float3 position; // expect: struct-layout | 4 components
  float mass;
} Body;
typedef struct {
  int id;
  float4 colour; // expect: struct-layout | byte 16 on the device, and at byte 4
} Pixel;
typedef struct {
  float4 colour; // expect: struct-layout | 32 bytes on the device, from 20
  int id;
} Padded;
typedef struct {
  size_t count; // expect: struct-layout | differs between hosts and devices
} Counted;
typedef struct {
  char tag;
  Pixel pixels[2];
} Nested;
typedef struct {
  float4 colour;
  char tag;
  int values[3];
} Plain;
typedef struct {
  float3 position;
} OnlyOnDevice;

kernel void k(global Body* a, constant Nested* b, Padded c, global Counted* d, Plain e,
              local OnlyOnDevice* f) {}
