#include "scenario/fields/table.h"

#include "core/numbers.h"

#include <algorithm>
#include <cmath>

namespace ridgepoint {

double FieldSlot::inUnit(double base, double unit)
{
    const double near = base / unit;
    for (const double candidate :
         {roundToDigits(near, 15), near, std::nextafter(near, HUGE_VAL), std::nextafter(near, -HUGE_VAL)}) {
        if (candidate * unit == base)
            return candidate;
    }
    return near;
}

Field& FieldTable::start(const char* key, const char* label, const char* help, FieldType type)
{
    Field& field = m_fields.emplace_back();
    field.key = key;
    field.label = label;
    field.help = help;
    field.section = m_section;
    field.type = type;
    field.advanced = true;
    return field;
}

// A slot can write as well as read, hence the casts; nothing is written through them.
FieldTable& FieldTable::add(const char* key, const char* label, FieldSlot (*member)(Workload&), const char* help)
{
    Workload sample;
    Field& field = start(key, label, help, member(sample).type());
    field.perWorkload = true;
    field.get = [member](const Scenario& s, size_t i) { return member(const_cast<Workload&>(s.workloads[i])).get(); };
    field.set = [member](Scenario& s, size_t i, const FieldValue& value) { member(s.workloads[i]).set(value); };
    return *this;
}

FieldTable& FieldTable::add(const char* key, const char* label, FieldSlot (*member)(Scenario&), const char* help)
{
    Scenario sample;
    Field& field = start(key, label, help, member(sample).type());
    field.get = [member](const Scenario& s, size_t) { return member(const_cast<Scenario&>(s)).get(); };
    field.set = [member](Scenario& s, size_t, const FieldValue& value) { member(s).set(value); };
    return *this;
}

FieldTable& FieldTable::range(double min, double max, const char* unit)
{
    m_fields.back().min = min;
    m_fields.back().max = max;
    m_fields.back().unit = unit;
    return *this;
}

FieldTable& FieldTable::basic()
{
    m_fields.back().advanced = false;
    return *this;
}

FieldTable& FieldTable::whole()
{
    m_fields.back().type = FieldType::Integer;
    return *this;
}

FieldTable& FieldTable::orUnknown()
{
    m_fields.back().acceptsUnknownIds = true;
    return *this;
}

FieldTable& FieldTable::basis(const char* source)
{
    m_fields.back().basis = source;
    return *this;
}

FieldTable& FieldTable::absent(const char* meaning)
{
    m_fields.back().whenAbsent = meaning;
    return *this;
}

FieldTable& FieldTable::when(bool (*applies)(const Job&))
{
    m_fields.back().appliesTo = applies;
    return *this;
}

FieldTable& FieldTable::choices(std::vector<Choice> (*list)(const Catalog&))
{
    Field& field = m_fields.back();
    field.choices = list;
    if (field.type == FieldType::Text) {
        field.type = FieldType::Choice;
        field.get = [get = field.get](const Scenario& scenario, size_t workload) {
            FieldValue value = get(scenario, workload);
            return value == FieldValue{std::string{}} ? FieldValue{} : value;
        };
    }
    return *this;
}

FieldTable& FieldTable::rule(std::optional<std::string> (*problem)(const FieldValue&, const Catalog&))
{
    m_fields.back().rule = problem;
    return *this;
}

FieldTable& FieldTable::onSet(void (*change)(Workload&, const FieldValue&))
{
    Field& field = m_fields.back();
    field.set = [change, set = field.set](Scenario& scenario, size_t workload, const FieldValue& value) {
        change(scenario.workloads[workload], value);
        set(scenario, workload, value);
    };
    return *this;
}

std::vector<Choice> acceleratorChoices(const Catalog& catalog)
{
    return recordChoices(catalog.accelerators());
}

std::span<const Field> fields()
{
    static const std::vector<Field> all = [] {
        FieldTable table;
        addWorkloadFields(table);
        addScenarioFields(table);
        return table.take();
    }();
    return all;
}

const Field* findField(std::string_view key, bool perWorkload)
{
    if (key == "items_per_s")
        key = "requests_per_s";
    const auto all = fields();
    const auto found = std::find_if(all.begin(), all.end(), [&](const Field& field) {
        return field.perWorkload == perWorkload && field.key == key;
    });
    return found == all.end() ? nullptr : &*found;
}

const Field* findField(std::string_view key)
{
    const Field* own = findField(key, true);
    return own ? own : findField(key, false);
}

std::string workloadPath(size_t workload, std::string_view key)
{
    return "workloads[" + std::to_string(workload) + "]." + std::string(key);
}

std::string fieldPath(const Field& field, size_t workload)
{
    return field.perWorkload ? workloadPath(workload, field.key) : field.key;
}

} // namespace ridgepoint
