#include "models/gguf.h"
#include "models/shape_json.h"

#include <cmath>
#include <sstream>

#include "fuzz/fuzzer.h"

namespace ridgepoint::fuzzing {

void readAsGguf(std::string_view bytes)
{
    std::istringstream in{std::string(bytes)};
    const ModelShape shape = shapeOfGguf(readGgufHeader(in, "fuzz.gguf"), "fuzz.gguf");
    require(std::isfinite(shape.parameters) && shape.parameters > 0 && shape.activeParameters <= shape.parameters);
    jsonText(shapeToJson(shape));
}

} // namespace ridgepoint::fuzzing

RIDGEPOINT_FUZZER(ridgepoint::fuzzing::readAsGguf)
