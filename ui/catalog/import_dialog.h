#pragma once

#include "store/prices/preview.h"
#include "ui/background_job.h"

#include <QDialog>

class QComboBox;
class QProgressBar;
class QScrollArea;

namespace ridgepoint {

class Document;
class ImportQuestions;
class TableView;
class PlainLabel;

/// Shows what an import would change, takes the user's corrections, and imports when accepted.
class ImportDialog : public QDialog {
public:
    ImportDialog(Document& document, const QString& path, QWidget* parent);
    /// For prices that have been downloaded.
    ImportDialog(Document& document, std::shared_ptr<const PriceList> list, QWidget* parent);

    /// Null while the file is being read, and when it cannot be.
    const ImportPreview* preview() const { return m_job.isBusy() ? nullptr : m_preview.get(); }
    void accept() override;
    void reject() override;

private:
    ImportDialog(Document& document, std::string path, std::shared_ptr<const PriceList> list, QWidget* parent);

    void layOut();
    void startPreview();
    void showPreview(std::shared_ptr<const ImportPreview> preview);
    void showRows();

    Document& m_document;
    std::string m_path;
    std::shared_ptr<const PriceList> m_list; ///< Kept where reading it again would be slow or impossible.
    std::shared_ptr<const ImportPreview> m_preview;
    PlainLabel* m_summary;
    PlainLabel* m_notices;
    PlainLabel* m_reason;
    QProgressBar* m_progress;
    ImportQuestions* m_questions;
    QScrollArea* m_questionArea;
    QComboBox* m_shown;
    TableView* m_table;
    QPushButton* m_import;
    BackgroundJob m_job;
};

} // namespace ridgepoint
