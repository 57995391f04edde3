#include "ui/widgets/picker.h"

#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_view.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScreen>

#include <algorithm>

namespace ridgepoint {

namespace {

class PickerPopup : public QFrame {
public:
    PickerPopup(QWidget* anchor, const QString& prompt, std::vector<PickerItem> items,
                std::function<void(const std::string&)> picked)
        : QFrame(anchor, Qt::Popup), m_items(std::move(items)), m_picked(std::move(picked)), m_search(new QLineEdit),
          m_list(new TableView(prompt))
    {
        setObjectName("picker");
        setAttribute(Qt::WA_DeleteOnClose);
        setFrameStyle(QFrame::Box | QFrame::Plain);
        setForegroundRole(QPalette::PlaceholderText);
        setBackgroundRole(QPalette::Base);
        setFont(QFont());
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(6, 6, 6, 6);
        layout->addWidget(m_search);
        layout->addWidget(m_list);
        m_search->setPlaceholderText(prompt);
        m_search->setAccessibleName(prompt);
        m_search->installEventFilter(this);
        m_list->setTable(itemTable());
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setSelectionMode(QAbstractItemView::SingleSelection);
        m_list->setVisible(!m_items.empty());
        filter({});
        connect(m_search, &QLineEdit::textChanged, this, &PickerPopup::filter);
        connect(m_search, &QLineEdit::returnPressed, this, &PickerPopup::pick);
        connect(m_list, &QTableView::clicked, this, &PickerPopup::pick);
        m_search->setFocus();
    }

private:
    Table itemTable() const
    {
        const bool detailed =
            std::any_of(m_items.begin(), m_items.end(), [](const PickerItem& item) { return !item.detail.isEmpty(); });
        Table table;
        table.columns.resize(detailed ? 2 : 1);
        for (const PickerItem& item : m_items)
            table.rows.push_back(
                {{.text = item.label.toStdString()}, {.text = item.detail.toStdString(), .tone = Tone::Muted}});
        return table;
    }

    void filter(const QString& words)
    {
        m_list->setFilter(words);
        m_list->setCurrentIndex(m_list->model()->index(0, 0));
    }

    void pick()
    {
        const int row = m_list->currentTableRow();
        const std::string id = row >= 0 ? m_items[row].id : m_search->text().trimmed().toStdString();
        if (row < 0 && (!m_items.empty() || id.empty()))
            return;
        const auto picked = m_picked;
        close();
        picked(id);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() != QEvent::KeyPress)
            return false;
        const int key = static_cast<QKeyEvent*>(event)->key();
        const bool moves = key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
        if (moves)
            QCoreApplication::sendEvent(m_list, event);
        return moves;
    }

    std::vector<PickerItem> m_items;
    std::function<void(const std::string&)> m_picked;
    QLineEdit* m_search;
    TableView* m_list;
};

} // namespace

void showPicker(QWidget* anchor, const QString& prompt, std::vector<PickerItem> items,
                std::function<void(const std::string&)> picked)
{
    auto* popup = new PickerPopup(anchor, prompt, std::move(items), std::move(picked));
    const QRect screen = anchor->screen()->availableGeometry();
    QRect place(anchor->mapToGlobal(QPoint(0, anchor->height() + 2)),
                QSize(std::clamp(popup->sizeHint().width() + 24, 260, 560), std::min(popup->sizeHint().height(), 400)));
    if (place.bottom() > screen.bottom())
        place.moveBottom(place.top() - anchor->height() - 4);
    place.moveTo(std::max(screen.left(), std::min(place.left(), screen.right() - place.width())),
                 std::max(screen.top(), place.top()));
    popup->setGeometry(place);
    popup->show();
}

} // namespace ridgepoint
