#include "models/config.h"
#include "models/shape_json.h"

#include <cmath>

#include "fuzz/fuzzer.h"
#include "store/text_decoding.h"

namespace ridgepoint::fuzzing {

/// What follows a form feed is the hf_quant_config.json beside it.
void readAsConfig(std::string_view bytes)
{
    SideFiles side;
    if (const size_t feed = bytes.find('\f'); feed != std::string_view::npos) {
        side = {.quantizationName = "hf_quant_config.json", .quantization = decodeText(bytes.substr(feed + 1))};
        bytes = bytes.substr(0, feed);
    }
    const ModelShape shape = sizeModelConfig(decodeText(bytes), "config.json", side).shape;
    require(std::isfinite(shape.parameters) && shape.parameters > 0 && shape.activeParameters <= shape.parameters);
    shapeToJson(readModelConfig(decodeText(bytes), "config.json"));
}

} // namespace ridgepoint::fuzzing

RIDGEPOINT_FUZZER(ridgepoint::fuzzing::readAsConfig)
