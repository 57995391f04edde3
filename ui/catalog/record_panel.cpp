#include "ui/catalog/record_panel.h"

#include "store/catalog/edits.h"
#include "ui/catalog/import_history.h"
#include "ui/catalog/record_list.h"
#include "ui/document.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/table_view.h"

#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace ridgepoint {

RecordPanel::RecordPanel(Document& document, std::function<void(const RecordKey&)> saved)
    : m_document(document), m_saved(std::move(saved)), m_name(paragraph({}, TextStyle::Heading)), m_status(paragraph()),
      m_source(paragraph({}, TextStyle::Small)), m_fields(new TableView(tr("Record details")))
{
    auto* buttons = new QHBoxLayout;
    m_edit = addButton(buttons, tr("Edit…"), [this] { openEditor(RecordEditor::Purpose::Change); });
    m_clone = addButton(buttons, tr("Clone…"), [this] { openEditor(RecordEditor::Purpose::Clone); });
    m_hide = addButton(buttons, tr("Hide"), [this] { hideOrRestore(); });
    m_reset = addButton(buttons, tr("Reset"), [this] { resetOrRemove(); });
    buttons->addStretch();

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, 0);
    m_fields->setFitsRows(true);
    m_fields->setWrapsText(true);
    m_source->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    column->addWidget(m_source);
    column->addWidget(m_fields);
    column->addStretch();
    auto* scroll = new QScrollArea;
    scroll->setWidget(content);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    content->setAutoFillBackground(false);
    scroll->viewport()->setAutoFillBackground(false);
    body()->addWidget(m_name);
    body()->addWidget(m_status);
    body()->addLayout(buttons);
    body()->addWidget(scroll, 1);
    setFixedWidth(370);
}

QPushButton* RecordPanel::addButton(QLayout* row, const QString& text, const std::function<void()>& run)
{
    QPushButton* button = makeButton(text);
    row->addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, run] {
        try {
            run();
        } catch (const std::exception& error) {
            showProblem(this, tr("The catalog could not be changed."), QString::fromUtf8(error.what()));
        }
    });
    return button;
}

void RecordPanel::setRecords(std::shared_ptr<const RecordList> list, std::vector<size_t> rows)
{
    m_list = std::move(list);
    m_rows = std::move(rows);
    const bool any = !m_rows.empty();
    const bool editable = any && m_list->isEditable();
    const bool isImport = any && m_list->name() == "imports";
    const Layer layer = any ? recordLayer(m_list->table(), m_rows.front()) : Layer::Shipped;
    const auto offer = [](QPushButton* button, bool visible, const QString& text) {
        button->setVisible(visible);
        button->setText(text);
        button->setAccessibleName(text);
    };
    m_edit->setVisible(editable);
    m_clone->setVisible(editable);
    offer(m_hide, editable || (any && m_list->listsHidden()), m_list->listsHidden() ? tr("Unhide") : tr("Hide"));
    offer(m_reset, isImport || layer >= Layer::Edited,
          isImport              ? tr("Remove this import")
          : layer == Layer::Own ? tr("Delete")
                                : tr("Reset"));
    m_fields->setVisible(any);
    m_name->setText(any ? toQString(m_list->title(m_rows.front())) : tr("No record"));
    m_source->setText(any ? toQString(m_list->sourceInWords(m_rows.front())) : QString());
    m_status->setTextStyle(TextStyle::Muted);
    if (!any)
        return m_status->setText(m_list->name() == "imports"
                                     ? tr("Import a price list or your own quotes, or drop the file on this window.")
                                     : tr("Nothing is selected."));

    const Cell status = m_list->status(m_rows.front());
    m_status->setText(isImport                ? tr("Removing it restores the prices it replaced.")
                      : m_list->listsHidden() ? tr("Hidden from every comparison.")
                                              : toQString(status.tip.empty() ? status.text : status.tip));
    if (editable && status.tone != Tone::Muted)
        m_status->setTextStyle(status.tone == Tone::Good ? TextStyle::Good : TextStyle::Caution);
    m_fields->setTable(m_list->fields(m_rows.front()));
}

void RecordPanel::openEditor(RecordEditor::Purpose purpose, const std::string& column)
{
    const bool isNew = purpose == RecordEditor::Purpose::Add;
    if (!m_list->isEditable() || (m_rows.empty() && !isNew))
        return;
    auto* dialog =
        new RecordEditor(m_document, m_list->name(),
                         isNew ? RecordFields() : recordFields(m_list->table(), m_rows.front()), purpose, window());
    connect(dialog, &QDialog::accepted, this, [this, dialog] { m_saved(dialog->key()); });
    dialog->open();
    dialog->focusColumn(column);
}

void RecordPanel::hideOrRestore()
{
    std::vector<RecordKey> keys;
    keys.reserve(m_rows.size());
    for (const size_t row : m_rows)
        keys.push_back(m_list->key(row));
    const bool hide = !m_list->listsHidden();
    m_document.applyCatalogChange(hideRecords(m_document.store(), keys, hide),
                                  hide ? tr("Hide record") : tr("Show record"));
}

void RecordPanel::resetOrRemove()
{
    if (m_list->name() == "imports")
        return removeImportUndoably(m_document, std::stoi(m_list->key(m_rows.front()).id));
    CatalogChange change;
    for (const size_t row : m_rows) {
        if (m_list->editOf(row))
            change.push_back(resetRecord(m_list->key(row)));
    }
    m_document.applyCatalogChange(change, tr("Reset record"));
}

} // namespace ridgepoint
