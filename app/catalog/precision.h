#pragma once

#include "core/named.h"

namespace ridgepoint {

enum class Precision { Fp32, Tf32, Bf16, Fp16, Fp8, Int8, Fp4, Int4 };
template <>
inline constexpr auto enumNames<Precision> = std::to_array<EnumName>({{"fp32", "FP32"},
                                                                      {"tf32", "TF32"},
                                                                      {"bf16", "BF16"},
                                                                      {"fp16", "FP16"},
                                                                      {"fp8", "FP8"},
                                                                      {"int8", "INT8"},
                                                                      {"fp4", "FP4"},
                                                                      {"int4", "INT4"}});

/// Of the value alone; the scales of quantized formats come on top.
constexpr double bitsPerValue(Precision precision)
{
    constexpr std::array<double, 8> bits{32, 32, 16, 16, 8, 8, 4, 4};
    return bits[static_cast<size_t>(precision)];
}

} // namespace ridgepoint
