#include "tuner/gpu/views.h"

#include <algorithm>

namespace rooftune {
namespace {

/// A buffer as rows of texels.
struct Image {
  CUarray_format format;
  unsigned channels;
  std::size_t width;
  std::size_t height;  ///< 0 for one extent
  std::size_t pitch_bytes;
};

Image image_of(const Buffer& buffer) {
  static const std::map<ScalarType, CUarray_format> formats{
      {ScalarType::int8, CU_AD_FORMAT_SIGNED_INT8},   {ScalarType::uint8, CU_AD_FORMAT_UNSIGNED_INT8},
      {ScalarType::int16, CU_AD_FORMAT_SIGNED_INT16}, {ScalarType::uint16, CU_AD_FORMAT_UNSIGNED_INT16},
      {ScalarType::int32, CU_AD_FORMAT_SIGNED_INT32}, {ScalarType::uint32, CU_AD_FORMAT_UNSIGNED_INT32},
      {ScalarType::float16, CU_AD_FORMAT_HALF},       {ScalarType::float32, CU_AD_FORMAT_FLOAT}};
  const auto& strides = buffer.layout.strides;
  if (strides.empty() || strides.back() != 1 || !formats.contains(buffer.type.scalar)) {
    throw GpuError("\"{}\" cannot be a texture or surface: that takes contiguous rows of 8 to 32-bit lanes",
                   buffer.name);
  }
  const bool has_rows = buffer.shape.size() == 2;
  return {.format = formats.at(buffer.type.scalar),
          .channels = static_cast<unsigned>(buffer.type.lanes),
          .width = static_cast<std::size_t>(buffer.shape.back()),
          .height = static_cast<std::size_t>(has_rows ? buffer.shape.front() : 0),
          .pitch_bytes =
              static_cast<std::size_t>((has_rows ? strides.front() : buffer.shape.back()) * size_bytes(buffer.type))};
}

CUDA_RESOURCE_DESC linear_resource(const Image& image, CUdeviceptr address) {
  CUDA_RESOURCE_DESC resource{};
  if (image.height == 0) {
    resource.resType = CU_RESOURCE_TYPE_LINEAR;
    resource.res.linear = {address, image.format, image.channels, image.pitch_bytes};
  } else {
    resource.resType = CU_RESOURCE_TYPE_PITCH2D;
    resource.res.pitch2D = {address, image.format, image.channels, image.width, image.height, image.pitch_bytes};
  }
  return resource;
}

CUDA_TEXTURE_DESC sampling_of(const View& view, const Buffer& buffer) {
  constexpr std::array modes{CU_TR_ADDRESS_MODE_WRAP, CU_TR_ADDRESS_MODE_CLAMP, CU_TR_ADDRESS_MODE_MIRROR,
                             CU_TR_ADDRESS_MODE_BORDER};
  CUDA_TEXTURE_DESC sampling{};
  std::ranges::fill(sampling.addressMode, modes.at(static_cast<std::size_t>(view.address)));
  sampling.filterMode = view.filter == Filter::linear ? CU_TR_FILTER_MODE_LINEAR : CU_TR_FILTER_MODE_POINT;
  if (view.normalized_coordinates) sampling.flags |= CU_TRSF_NORMALIZED_COORDINATES;
  if (!view.normalized_values && !is_floating(buffer.type.scalar)) sampling.flags |= CU_TRSF_READ_AS_INTEGER;
  return sampling;
}

}  // namespace

CUarray Views::array_for(const Buffer& buffer, const Plan& plan, CUdeviceptr address) {
  Array& array = arrays_[buffer.name];
  if (array.handle) return array.handle.get();
  const Image image = image_of(buffer);
  CUDA_ARRAY3D_DESCRIPTOR shape{image.width, image.height, 0, image.format, image.channels, 0};
  for (const View& view : plan.views) {
    if (view.buffer != buffer.name || !view.in_array) continue;
    if (view.is_surface) shape.Flags |= CUDA_ARRAY3D_SURFACE_LDST;
    if (!view.is_surface && image.height > 0) shape.Flags |= CUDA_ARRAY3D_TEXTURE_GATHER;
    array.has_surface = array.has_surface || view.is_surface;
  }
  CUarray handle = nullptr;
  check(driver().array_create(&handle, &shape), formatted("creating a CUDA array for \"{}\"", buffer.name));
  array.handle.reset(handle);
  array.upload = {.srcMemoryType = CU_MEMORYTYPE_DEVICE,
                  .srcDevice = address,
                  .srcPitch = image.pitch_bytes,
                  .dstMemoryType = CU_MEMORYTYPE_ARRAY,
                  .dstArray = handle,
                  .WidthInBytes = image.width * size_bytes(buffer.type),
                  .Height = std::max<std::size_t>(image.height, 1)};
  return handle;
}

void Views::add(const View& view, const Plan& plan, CUdeviceptr address) {
  const Buffer& buffer = *find_named(plan.buffers, view.buffer);
  CUDA_RESOURCE_DESC resource{};
  if (view.in_array) {
    resource.resType = CU_RESOURCE_TYPE_ARRAY;
    resource.res.array.hArray = array_for(buffer, plan, address);
  } else {
    resource = linear_resource(image_of(buffer), address);
  }
  unsigned long long handle = 0;
  if (view.is_surface) {
    check(driver().surface_create(&handle, &resource), formatted("creating the surface \"{}\"", view.name));
    surfaces_.emplace_back(handle);
  } else {
    const CUDA_TEXTURE_DESC sampling = sampling_of(view, buffer);
    check(driver().texture_create(&handle, &resource, &sampling, nullptr),
          formatted("creating the texture \"{}\" (is its pitch a multiple of 32 bytes?)", view.name));
    textures_.emplace_back(handle);
  }
  handles_[view.name] = handle;
}

void Views::to_array(const std::string& buffer) const {
  const auto array = arrays_.find(buffer);
  if (array != arrays_.end()) check(driver().copy_2d_any_pitch(&array->second.upload), "copying to a CUDA array");
}

void Views::queue_to_array(const std::string& buffer) const {
  const auto array = arrays_.find(buffer);
  if (array != arrays_.end()) check(driver().copy_2d(&array->second.upload, nullptr), "clearing a CUDA array");
}

void Views::from_surface(const std::string& buffer) const {
  const auto array = arrays_.find(buffer);
  if (array == arrays_.end() || !array->second.has_surface) return;
  const CUDA_MEMCPY2D& upload = array->second.upload;
  const CUDA_MEMCPY2D download{.srcMemoryType = CU_MEMORYTYPE_ARRAY,
                               .srcArray = upload.dstArray,
                               .dstMemoryType = CU_MEMORYTYPE_DEVICE,
                               .dstDevice = upload.srcDevice,
                               .dstPitch = upload.srcPitch,
                               .WidthInBytes = upload.WidthInBytes,
                               .Height = upload.Height};
  check(driver().copy_2d_any_pitch(&download), "copying from a CUDA array");
}

}  // namespace rooftune
