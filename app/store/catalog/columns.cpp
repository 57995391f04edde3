#include "store/catalog/columns.h"

#include "core/csv.h"
#include "core/text.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace ridgepoint {

CatalogColumn catalogColumn(std::string_view name)
{
    using Type = CatalogColumn::Type;
    static const TextTable table = embeddedTable("data/schema/catalog_columns.csv");
    CatalogColumn column{.label = std::string(name)};
    std::replace(column.label.begin(), column.label.end(), '_', ' ');
    if (!column.label.empty())
        column.label.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(column.label.front())));
    for (size_t row = 0; row < table.rows.size(); ++row) {
        if (table.rows[row].front() != name)
            continue;
        const std::string_view type = table.cell(row, "type");
        column.type = type == "number" ? Type::Number
                      : type == "date" ? Type::Day
                      : type == "text" ? Type::Text
                                       : Type::Choice;
        if (column.type == Type::Choice)
            column.choices = split(type, ' ');
        column.label = table.cell(row, "label");
        column.help = table.cell(row, "help");
    }
    return column;
}

std::vector<std::string> mainColumns(std::string_view tableName, const TextTable& table)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 12> lists{{
        {"accelerators", "id short_name year memory_gb memory_bandwidth_gbs tflops_bf16 tflops_fp8 tdp_w date"},
        {"offers", "accelerator devices provider instance region plan usd_per_hour price_date"},
        {"api_prices", "model provider tier region input_usd_mtok cached_input_usd_mtok output_usd_mtok price_date"},
        {"price_history", "accelerator series date usd priced"},
        {"providers",
         "id name egress_usd_gb object_storage_usd_gb_month billing_increment_s sla_single_instance_pct date"},
        {"models", "id task parameters active_parameters weight_bytes max_context_tokens"},
        {"language_models", "name parameters active_parameters layers stored_precision stored_bytes max_context"},
        {"other_models", "name task parameters forward_gflops_per_item item"},
        {"compatibility", "software platform status route as_of"},
        {"purchase", "item accelerator devices condition usd max_power_kw date"},
        {"spot_interruptions", "provider region instance monthly_pct_low monthly_pct_high date"},
        {"operating", "metric scope value unit date"},
    }};
    for (const auto& [name, columns] : lists) {
        if (name == tableName)
            return split(columns, ' ');
    }
    return table.columns;
}

} // namespace ridgepoint
