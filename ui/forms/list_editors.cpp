#include "ui/forms/list_editors.h"

#include "present/text/names.h"
#include "ui/forms/number_edit.h"
#include "ui/theme.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/painting.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/plain_text.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QPainter>

#include <algorithm>

namespace ridgepoint {

namespace {

/// A pill that adds an entry, or stands for one and removes it.
class Chip : public QAbstractButton {
public:
    enum class Role { Add, Remove };

    explicit Chip(Role role, const QString& label = {}) : m_role(role), m_label(label)
    {
        setFont(textFont(12));
        setFocusPolicy(Qt::StrongFocus);
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    }

    void setLabel(const QString& label)
    {
        m_label = label;
        updateGeometry();
        update();
    }

    QSize sizeHint() const override
    {
        return {m_label.isEmpty() ? side : fontMetrics().horizontalAdvance(m_label) + side + 8, side};
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Palette& colors = themeColors();
        const bool adds = m_role == Role::Add;
        const bool lit = underMouse() || (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange));
        QPainter painter(this);
        paintRounded(painter, rect(), side / 2.0, adds ? colors.surface : colors.accentSoft,
                     lit ? colors.accent : (adds ? withAlpha(colors.muted, 0.36) : QColor()));
        const QRect room = rect().adjusted(10, 0, 3 - side, 0);
        painter.setPen(adds ? colors.muted : colors.accent);
        painter.drawText(room, Qt::AlignVCenter, fontMetrics().elidedText(m_label, Qt::ElideRight, room.width()));
        painter.translate(width() - side / 2.0, side / 2.0);
        painter.rotate(adds ? 45 : 0);
        paintCross(painter, {}, colors.accent);
    }

    static constexpr int side = 24;
    Role m_role;
    QString m_label;
};

/// What can be added to the field; empty where a key is typed freely.
std::vector<PickerItem> keysOfField(const Field& field, const Catalog& catalog)
{
    std::vector<PickerItem> keys;
    if (field.choices) {
        for (const Choice& choice : field.choices(catalog)) {
            // People search for "AWS", not for "Amazon Web Services".
            const QString id = toQString(choice.id), label = toQString(choice.label);
            const bool abbreviates =
                field.acceptsUnknownIds && id.size() == 3 && !label.contains(id, Qt::CaseInsensitive);
            keys.push_back({choice.id, label, abbreviates ? id.toUpper() : QString()});
        }
    } else if (field.key == "terms.quotes_usd_per_hour") {
        for (const Offer& offer : catalog.offers())
            keys.push_back({offer.id, toQString(optionLabel(offer)), toQString(offer.instance + ", " + offer.region)});
    }
    return keys;
}

/// What the two editors share: a chip that offers the keys not yet taken.
class KeyedEditor : public FieldEditor {
protected:
    KeyedEditor(const Field& field, CatalogPtr catalog)
        : FieldEditor(field, std::move(catalog)), m_add(new Chip(Chip::Role::Add))
    {
        describe(m_add);
        m_add->setAccessibleName(tr("Add to %1").arg(toQString(field.label)));
        setFocusProxy(m_add);
        connect(m_add, &QAbstractButton::clicked, this, &KeyedEditor::offerKeys);
    }

    virtual bool has(const std::string& key) const = 0;
    virtual void add(const std::string& key) = 0;
    virtual void remove(const std::string& key) = 0;

    Chip* addChip() const { return m_add; }
    void showWhetherEmpty(bool empty) { m_add->setLabel(empty ? toQString(field().whenAbsent) : QString()); }

    PickerItem itemOf(const std::string& key) const
    {
        for (PickerItem& item : keysOfField(field(), catalog())) {
            if (item.id == key)
                return item;
        }
        return {key, toQString(key)};
    }

    Chip* makeRemover(const PickerItem& item, bool labeled)
    {
        auto* chip = new Chip(Chip::Role::Remove, labeled ? item.label : QString());
        chip->setAccessibleName(tr("Remove %1 from %2").arg(item.label, toQString(field().label)));
        chip->setToolTip(plainTip(chip->accessibleName()));
        connect(chip, &QAbstractButton::clicked, this, [this, key = item.id] {
            m_add->setFocus();
            remove(key);
            emit finished();
        });
        return chip;
    }

private:
    void offerKeys()
    {
        std::vector<PickerItem> keys = keysOfField(field(), catalog());
        const bool typedFreely = keys.empty();
        std::erase_if(keys, [this](const PickerItem& item) { return has(item.id); });
        if (keys.empty() && !typedFreely)
            return;
        const QString prompt = typedFreely ? tr("Type a number of devices") : tr("Search");
        showPicker(m_add, prompt, std::move(keys), [this](const std::string& key) {
            if (!has(key))
                add(key);
        });
    }

    Chip* m_add;
};

class ChipsEditor : public KeyedEditor {
public:
    ChipsEditor(const Field& field, CatalogPtr catalog) : KeyedEditor(field, std::move(catalog))
    {
        (new FlowLayout(this))->addWidget(addChip());
    }

    void setValue(const FieldValue& value) override
    {
        const auto* ids = std::get_if<std::vector<std::string>>(&value);
        m_ids = ids ? *ids : std::vector<std::string>();
        layout()->removeWidget(addChip());
        discardWidgets(*layout());
        for (const std::string& id : m_ids)
            layout()->addWidget(makeRemover(itemOf(id), true));
        layout()->addWidget(addChip());
        showWhetherEmpty(m_ids.empty());
    }

private:
    bool has(const std::string& key) const override { return std::count(m_ids.begin(), m_ids.end(), key) > 0; }

    void add(const std::string& key) override
    {
        m_ids.push_back(key);
        changed();
        emit finished();
    }

    void remove(const std::string& key) override
    {
        std::erase(m_ids, key);
        changed();
    }

    void changed()
    {
        setValue(m_ids);
        offer(m_ids);
    }

    std::vector<std::string> m_ids;
};

class MapEditor : public KeyedEditor {
public:
    MapEditor(const Field& field, CatalogPtr catalog) : KeyedEditor(field, std::move(catalog)), m_rows(new QVBoxLayout)
    {
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(0, 2, 0, 2);
        layout->setSpacing(4);
        layout->addLayout(m_rows);
        layout->addWidget(addChip());
    }

    void setValue(const FieldValue& value) override
    {
        m_edits.clear();
        discardWidgets(*m_rows);
        if (const auto* map = std::get_if<NumberMap>(&value)) {
            for (const auto& [key, number] : *map)
                addRow(key)->setNumber(number);
        }
        showWhetherEmpty(m_edits.empty());
    }

private:
    bool has(const std::string& key) const override { return m_edits.contains(key); }

    void add(const std::string& key) override
    {
        addRow(key)->setFocus();
        showWhetherEmpty(false);
    }

    void remove(const std::string& key) override
    {
        QWidget* row = m_edits.extract(key).mapped()->parentWidget();
        row->hide();
        row->deleteLater();
        showWhetherEmpty(m_edits.empty());
        read();
    }

    NumberEdit* addRow(const std::string& key)
    {
        const PickerItem item = itemOf(key);
        auto* name = new PlainLabel(item.detail.isEmpty() ? item.label : item.label + ", " + item.detail);
        name->setElided(true);
        auto* edit = new NumberEdit(field());
        describe(edit);
        edit->setAccessibleName(toQString(field().label) + ", " + item.label);
        connect(edit, &QLineEdit::textEdited, this, &MapEditor::read);
        connect(edit, &QLineEdit::editingFinished, this, &FieldEditor::finished);

        auto* row = new QWidget;
        auto* grid = new QGridLayout(row);
        grid->setContentsMargins(0, 2, 0, 0);
        grid->setSpacing(3);
        grid->addWidget(name, 0, 0, 1, 2);
        grid->addWidget(edit, 1, 0);
        grid->addWidget(makeRemover(item, false), 1, 1);
        m_rows->addWidget(row);
        row->show();
        return m_edits[key] = edit;
    }

    /// A row that is still blank is left out.
    void read()
    {
        NumberMap map;
        QString problem;
        for (const auto& [key, edit] : m_edits) {
            const QString own = edit->isBlank() ? QString() : edit->problem();
            markInvalid(*edit, !own.isEmpty());
            if (!own.isEmpty())
                problem = own;
            else if (const auto number = edit->number())
                map[key] = *number;
        }
        if (problem.isEmpty())
            offer(map);
        else
            emit rejected(problem);
    }

    QVBoxLayout* m_rows;
    std::map<std::string, NumberEdit*> m_edits;
};

} // namespace

FieldEditor* makeChipsEditor(const Field& field, CatalogPtr catalog)
{
    return new ChipsEditor(field, std::move(catalog));
}

FieldEditor* makeMapEditor(const Field& field, CatalogPtr catalog)
{
    return new MapEditor(field, std::move(catalog));
}

} // namespace ridgepoint
