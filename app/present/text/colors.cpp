#include "present/text/colors.h"

#include "present/ranking/shortlist.h"

#include <algorithm>
#include <functional>

namespace ridgepoint {

Color unusedColor(Color color, const std::vector<PlotSeries>& series)
{
    const auto hasIt = [&](const PlotSeries& other) {
        return other.color.scale == color.scale && other.color.index == color.index;
    };
    for (int i = 0; i < distinctSeriesColors && std::any_of(series.begin(), series.end(), hasIt); ++i)
        color.index = (color.index + 1) % distinctSeriesColors;
    return color;
}

Color seriesColor(const Catalog& catalog, const Accelerator& accelerator)
{
    const Accelerator* own = catalog.accelerator(accelerator.id);
    const auto place = own ? static_cast<int>(own - catalog.accelerators().data()) : 0;
    return {Color::Scale::Series, place % distinctSeriesColors};
}

Color seriesColor(const Comparison& comparison, const Option& option)
{
    const std::less<const Option*> before;
    for (size_t workload = 0; workload < comparison.workloads.size(); ++workload) {
        const WorkloadComparison& result = comparison.workloads[workload];
        if (!before(&option, result.options.data()) && before(&option, result.options.data() + result.options.size()))
            return seriesColor(shortlistOf(comparison, workload), result.indexOf(option));
    }
    return {Color::Scale::Neutral};
}

} // namespace ridgepoint
