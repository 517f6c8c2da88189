cmake_minimum_required(VERSION 3.20)
project(examples NONE)

include(../cmake/Hlslc.cmake)

hlslc_add_shader(shaders reduce.hlsl PROFILE cs_6_6)
hlslc_add_shader(shaders mesh.hlsl PROFILE vs_6_0 ENTRY vertex)
hlslc_add_shader(shaders mesh.hlsl PROFILE ps_6_0 ENTRY pixel DEFINES TEXTURED=1
  HEADER include/mesh_pixel.h VARIABLE meshPixel)
