#include "scenario/fields/quote_fields.h"

#include "scenario/fields/table.h"

namespace ridgepoint {

namespace {

std::vector<Field> fieldsOfQuote()
{
    constexpr auto quotes = &Scenario::quotes;
    FieldTable table;
    table.add(
        quotes, "id", "Name", [](Quote& r) -> FieldSlot { return r.id; },
        "A short name. The option's ID is quote/NAME.");
    table
        .add(
            quotes, "vendor", "Vendor", [](Quote& r) -> FieldSlot { return r.vendor; }, "Who made the offer.")
        .absent("same as the name");
    table
        .add(
            quotes, "reference", "Reference", [](Quote& r) -> FieldSlot { return r.reference; },
            "The vendor's quote number.")
        .absent("none");
    table
        .add(
            quotes, "type", "Type", [](Quote& r) -> FieldSlot { return r.type; },
            "A purchase or a lease also pays for power, rack and staff, unless it includes them.")
        .choices(enumChoices<QuoteType>);
    table
        .add(
            quotes, "accelerator", "Accelerator", [](Quote& r) -> FieldSlot { return r.accelerator; },
            "The quoted chip.")
        .choices(acceleratorChoices);
    table
        .add(
            quotes, "devices", "Devices", [](Quote& r) -> FieldSlot { return r.devices; },
            "The full order. Without a minimum, you pay for all of it, used or not.")
        .range(1, 1e6, "devices");
    table
        .add(
            quotes, "minimum_devices", "Minimum billed", [](Quote& r) -> FieldSlot { return r.minimumDevices; },
            "For rentals: the devices you pay for, used or not. The rest are billed only while they run, so 0 means on "
            "demand.")
        .range(0, 1e6, "devices")
        .absent("all of them");
    table
        .add(
            quotes, "price", "Price", [](Quote& r) -> FieldSlot { return r.price; },
            "In the quote's currency. No further discount is applied.")
        .range(0, 1e14);
    table
        .add(
            quotes, "per", "Price is per", [](Quote& r) -> FieldSlot { return r.per; },
            "With a ramp, a monthly price is for the full order.")
        .choices(enumChoices<QuoteUnit>);
    table
        .add(
            quotes, "currency", "Currency", [](Quote& r) -> FieldSlot { return r.currency; },
            "A three-letter code such as EUR.")
        .absent("USD");
    table
        .add(
            quotes, "usd_per_currency", "Exchange rate", [](Quote& r) -> FieldSlot { return r.usdPerCurrency; },
            "US dollars per unit of the quote's currency.")
        .range(1e-9, 1e6, "USD per unit")
        .absent("none");
    table
        .add(
            quotes, "term_months", "Term (months)",
            [](Quote& r) -> FieldSlot {
                return {r.term, units::month};
            },
            "A workload that runs longer is assumed to continue at the same rate.")
        .range(0.01, 120, "months")
        .absent("none");
    table
        .add(
            quotes, "prepaid_share", "Prepaid", [](Quote& r) -> FieldSlot { return r.prepaidShare; },
            "Paid at signing. It lowers each monthly bill in proportion.")
        .range(0, 1, "%");
    table
        .add(
            quotes, "start_month", "Starts in month",
            [](Quote& r) -> FieldSlot {
                return {r.start, units::month};
            },
            "When the term begins or the hardware arrives. Today is month 0.")
        .range(0, 120);
    table
        .add(
            quotes, "ramp", "Ramp", [](Quote& r) -> FieldSlot { return r.ramp; },
            "Devices available from each month of the term, such as 64 from month 0 and 128 from month 6.")
        .range(1, 1e6, "devices")
        .absent("all from the start");
    table
        .add(
            quotes, "valid_until", "Valid until", [](Quote& r) -> FieldSlot { return r.validUntil; },
            "The quote is not recommended after this date.")
        .absent("no expiration")
        .rule([](const FieldValue& value, const Catalog& catalog) {
            return findField("date", false)->rule(value, catalog);
        });
    table
        .add(
            quotes, "country", "Country", [](Quote& r) -> FieldSlot { return r.country; },
            "Where the hardware is located.")
        .choices([](const Catalog& catalog) { return recordChoices(catalog.countries()); })
        .absent("not stated");
    table
        .add(
            quotes, "network_gbps", "Network",
            [](Quote& r) -> FieldSlot {
                return {r.network, units::gigabitPerSecond};
            },
            "Per server. Without it, rented servers cannot work as one cluster.")
        .range(0, 1e6, "Gbit/s")
        .absent("not stated");
    table
        .add(
            quotes, "includes", "Includes", [](Quote& r) -> FieldSlot { return r.includes; },
            "What the price of a purchase or a lease already covers.")
        .choices(enumChoices<Included>)
        .absent("hardware only");
    table
        .add(
            quotes, "notes", "Notes", [](Quote& r) -> FieldSlot { return r.notes; },
            "Printed with the quote in the report.")
        .absent("none");
    return table.take();
}

std::vector<Field> fieldsOfOwned()
{
    constexpr auto owned = &Scenario::owned;
    FieldTable table;
    table.add(
        owned, "id", "Name", [](OwnedDevices& r) -> FieldSlot { return r.id; },
        "A short name. The option's ID is owned/NAME.");
    table
        .add(
            owned, "accelerator", "Accelerator", [](OwnedDevices& r) -> FieldSlot { return r.accelerator; },
            "The chip you have.")
        .choices(acceleratorChoices);
    table
        .add(
            owned, "devices", "Devices", [](OwnedDevices& r) -> FieldSlot { return r.devices; },
            "Owned or under an existing commitment. Their price is a sunk cost.")
        .range(1, 1e6, "devices");
    table
        .add(
            owned, "from_month", "Available from month",
            [](OwnedDevices& r) -> FieldSlot {
                return {r.from, units::month};
            },
            "Today is month 0.")
        .range(0, 120);
    table
        .add(
            owned, "until_month", "Until month",
            [](OwnedDevices& r) -> FieldSlot {
                return {r.until, units::month};
            },
            "When a commitment ends.")
        .range(0, 240)
        .absent("no end");
    table
        .add(
            owned, "usd_per_device_hour", "Cost per busy hour",
            [](OwnedDevices& r) -> FieldSlot {
                return {r.busyPrice, units::usdPerHour};
            },
            "Per device. Enter 0 for a commitment that is already paid for.")
        .range(0, 1e4, "USD")
        .absent("electricity only");
    table
        .add(
            owned, "country", "Country", [](OwnedDevices& r) -> FieldSlot { return r.country; },
            "Where the hardware is located.")
        .choices([](const Catalog& catalog) { return recordChoices(catalog.countries()); })
        .absent("same as your site");
    table
        .add(
            owned, "network_gbps", "Network",
            [](OwnedDevices& r) -> FieldSlot {
                return {r.network, units::gigabitPerSecond};
            },
            "Per server. A slow network keeps servers from working as one cluster.")
        .range(0, 1e6, "Gbit/s")
        .absent("typical for the server");
    table
        .add(
            owned, "notes", "Notes", [](OwnedDevices& r) -> FieldSlot { return r.notes; },
            "Printed with the quote in the report.")
        .absent("none");
    return table.take();
}

template <auto list>
RecordFieldList listOf(const char* key, std::vector<Field> fields, std::vector<std::string> required)
{
    return {key,
            std::move(fields),
            std::move(required),
            [](const Scenario& s) { return (s.*list).size(); },
            [](Scenario& s) { (s.*list).emplace_back(); },
            [](Scenario& s, size_t i) { (s.*list).erase((s.*list).begin() + static_cast<std::ptrdiff_t>(i)); },
            [](const Scenario& s, size_t i) { return problemAmong(s.*list, i); }};
}

} // namespace

const std::array<RecordFieldList, 2>& hardwareLists()
{
    static const std::array lists{
        listOf<&Scenario::quotes>("quotes", fieldsOfQuote(), {"id", "type", "accelerator", "devices", "price", "per"}),
        listOf<&Scenario::owned>("owned", fieldsOfOwned(), {"id", "accelerator", "devices"})};
    return lists;
}

} // namespace ridgepoint
