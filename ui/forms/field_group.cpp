#include "ui/forms/field_group.h"

#include "ui/document.h"
#include "ui/forms/field_row.h"
#include "ui/theme.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/plain_text.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QPainter>

#include <algorithm>
#include <set>

namespace ridgepoint {

namespace {

/// Its accessible description is also written at its right.
class FoldButton : public QAbstractButton {
public:
    explicit FoldButton(const QString& title)
    {
        setAccessibleName(title);
        setCheckable(true);
        setFocusPolicy(Qt::StrongFocus);
        setCursor(Qt::PointingHandCursor);
        setFixedHeight(22);
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Palette& colors = themeColors();
        QPainter painter(this);
        paintChevron(painter, QPointF(6, height() / 2.0), isChecked() ? Qt::DownArrow : Qt::RightArrow, colors.accent);
        painter.setPen(colors.accent);
        painter.drawText(rect().adjusted(16, 0, 0, 0), Qt::AlignVCenter, accessibleName());
        painter.setPen(colors.muted);
        painter.setFont(textFont(12));
        painter.drawText(rect().adjusted(0, 0, -3, 0), Qt::AlignVCenter | Qt::AlignRight, accessibleDescription());
        if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
            paintRounded(painter, rect(), 4, {}, colors.accent);
    }
};

bool deservesSlider(const Field& field)
{
    static const std::set<std::string> keys{"tokens",         "steps",       "requests",     "items",
                                            "requests_per_s", "utilization", "deadline_days"};
    return field.perWorkload ? keys.contains(field.key) : field.key == "finance.rent_change_per_year";
}

} // namespace

FieldGroup::FieldGroup(Document& document, const std::vector<const Field*>& fields, const QString& foldTitle)
    : m_document(document), m_layout(new QVBoxLayout(this))
{
    m_layout->setContentsMargins({});
    m_layout->setSpacing(6);
    if (!foldTitle.isEmpty()) {
        m_fold = new FoldButton(foldTitle);
        m_layout->addWidget(m_fold);
        connect(m_fold, &QAbstractButton::toggled, this, &FieldGroup::refresh);
    }
    for (const Field* field : fields) {
        const bool continues = !m_slots.empty() && m_slots.back().field->section == field->section;
        QWidget* heading = continues ? m_slots.back().heading : nullptr;
        if (m_fold && !m_slots.empty() && !continues) {
            heading = new PlainLabel(toQString(field->section), TextStyle::Section);
            heading->setContentsMargins(0, 6, 0, 0);
            m_layout->addWidget(heading);
        }
        m_slots.push_back({field, nullptr, heading});
    }
    connect(&document, &Document::scenarioChanged, this, &FieldGroup::refresh);
    connect(&document, &Document::workloadSelected, this, &FieldGroup::refresh);
    refresh();
}

void FieldGroup::unfoldWhenSet()
{
    m_unfoldsWhenSet = true;
    m_fold->setChecked(!m_fold->accessibleDescription().isEmpty());
}

FieldRow* FieldGroup::reveal(const Field& field)
{
    const auto slot = std::find_if(m_slots.begin(), m_slots.end(), [&](const Slot& s) { return s.field == &field; });
    if (slot == m_slots.end() || !appliesNow(field))
        return nullptr;
    if (m_fold)
        m_fold->setChecked(true);
    return slot->row;
}

bool FieldGroup::appliesNow(const Field& field) const
{
    return ridgepoint::applies({&field, m_document.workload()}, m_document.scenario());
}

void FieldGroup::refresh()
{
    const bool open = !m_fold || m_fold->isChecked();
    std::map<QWidget*, bool> headings;
    int position = m_fold ? 1 : 0;
    for (Slot& slot : m_slots) {
        const bool shown = open && appliesNow(*slot.field);
        if (slot.heading) {
            position += headings.contains(slot.heading) ? 0 : 1;
            headings[slot.heading] |= shown;
        }
        if (shown && !slot.row) {
            slot.row = new FieldRow(m_document, *slot.field, deservesSlider(*slot.field));
            m_layout->insertWidget(position, slot.row);
        }
        if (slot.row) {
            slot.row->setVisible(shown);
            ++position;
        }
    }
    for (const auto& [heading, shown] : headings)
        heading->setVisible(shown);
    // Before it is in the form, showing it would open a window.
    const bool needed = std::ranges::any_of(m_slots, [this](const Slot& slot) { return appliesNow(*slot.field); });
    if (!needed || parentWidget())
        setVisible(needed);
    if (m_fold)
        countChanges();
}

void FieldGroup::countChanges()
{
    // What is folded away must not sway the answer unseen.
    const auto changed = std::count_if(m_slots.begin(), m_slots.end(), [this](const Slot& slot) {
        const Field& field = *slot.field;
        return field.type != FieldType::Text && appliesNow(field) &&
               field.get(m_document.scenario(), m_document.workload()) != defaultValue(field);
    });
    const QString note = changed > 0 ? tr("%1 set").arg(changed) : QString();
    if (note != m_fold->accessibleDescription()) {
        const bool unfolds = m_unfoldsWhenSet && m_fold->accessibleDescription().isEmpty();
        m_fold->setAccessibleDescription(note);
        m_fold->update();
        if (unfolds)
            m_fold->setChecked(true);
    }
}

} // namespace ridgepoint
