#include "ui/forms/model_row.h"

#include "core/numbers.h"
#include "core/text.h"
#include "models/default_workload.h"
#include "models/presets.h"
#include "store/files.h"
#include "store/model_file.h"
#include "store/text_decoding.h"
#include "ui/document.h"
#include "ui/forms/field_row.h"
#include "ui/forms/shape_dialog.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/plain_text.h"

#include <QComboBox>
#include <QFile>
#include <QFileDialog>
#include <QGridLayout>

namespace ridgepoint {

namespace {

/// Looks like the other choices, but drops a list that can be searched.
class SearchingComboBox : public QComboBox {
public:
    explicit SearchingComboBox(std::function<void()> open) : m_open(std::move(open)) {}
    void showPopup() override { m_open(); }

private:
    std::function<void()> m_open;
};

void setLanguageModel(Document& document, const ModelShape& shape)
{
    document.edit(QObject::tr("Change the model"),
                  [&](Scenario& scenario) { scenario.workloads[document.workload()].job.model = shape; });
}

/// Keeps the figures that the form can edit, as a start.
ItemModel customModelFrom(const ItemModel& model)
{
    return {.name = "My model", .item = model.item, .parameters = model.parameters, .forwardFlops = model.forwardFlops};
}

} // namespace

ModelRow::ModelRow(Document& document)
    : m_document(document), m_box(new SearchingComboBox([this] {
          if (isLanguageModel(m_document.scenario().workloads[m_document.workload()].job.kind))
              pickLanguageModel();
          else
              pickItemModel();
      })),
      m_note(new PlainLabel({}, TextStyle::Small))
{
    setObjectName("workload.model");
    auto* label = new PlainLabel(tr("Model"));
    label->setFixedWidth(FieldRow::usualLabelWidth);
    m_box->setAccessibleName(tr("Model"));
    m_box->setStatusTip(tr("Pick a preset, enter dimensions, or drop a Hugging Face config.json on the window."));
    m_box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_box->addItem({});
    m_note->setWordWrap(true);
    m_note->setAlignment(Qt::AlignRight);
    setFocusProxy(m_box);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(6);
    grid->setVerticalSpacing(2);
    grid->addWidget(label, 0, 0);
    grid->addWidget(m_box, 0, 1);
    grid->addWidget(m_note, 1, 0, 1, 2);
    connect(&document, &Document::scenarioChanged, this, &ModelRow::refresh);
    connect(&document, &Document::catalogChanged, this, &ModelRow::refresh);
    connect(&document, &Document::workloadSelected, this, &ModelRow::refresh);
}

void ModelRow::refresh()
{
    const Job& job = m_document.scenario().workloads[m_document.workload()].job;
    const bool language = isLanguageModel(job.kind);
    setVisible(hasModel(job.kind));
    const ItemModel& item = job.itemModel;
    const std::string& name = language ? job.model.name : item.name;
    const bool warns = language && !job.model.warnings.empty();
    std::string note = language ? sizeOfShape(job.model)
                                : formatCompact(item.parameters) + " parameters · " +
                                      formatCompact(item.forwardFlops / units::flop) + " FLOPs per " + item.item;
    const bool differs = differsFromCatalog(job, *m_document.catalog());
    if (differs)
        note += ". The catalog has different figures. Select the model again to use them.";
    else if (warns)
        note += ". " + join(job.model.warnings, " ");
    else if (language && job.model.experts == 0)
        note += " · or drop a config.json";
    if (m_box->currentText() != toQString(name))
        m_box->setItemText(0, toQString(name));
    m_note->setText(toQString(note));
    m_note->setTextStyle(warns || differs ? TextStyle::Caution : TextStyle::Small);
    setToolTip(plainTip(toQString(name + "\n" + (language ? job.model.source : item.source)).trimmed()));
}

void ModelRow::pickLanguageModel()
{
    std::vector<PickerItem> items{{"/open", tr("Open a config.json…")}, {"/type", tr("Enter dimensions…")}};
    for (const ModelShape& preset : m_document.catalog()->languageModels())
        items.push_back({preset.id, toQString(preset.name), toQString(sizeOfShape(preset))});
    showPicker(m_box, tr("Search models"), std::move(items), [this](const std::string& id) {
        if (id == "/open")
            openConfig();
        else if (id == "/type")
            typeShape();
        else if (const ModelShape* preset = findPreset(id, *m_document.catalog()))
            setLanguageModel(m_document, *preset);
    });
}

void ModelRow::pickItemModel()
{
    std::vector<PickerItem> items{{"", tr("Custom model"), tr("from its parameters and FLOPs")}};
    for (const ItemModel& preset : m_document.catalog()->itemModels())
        items.push_back({preset.id, toQString(preset.name), toQString(preset.task).replace('-', ' ')});
    showPicker(m_box, tr("Search models"), std::move(items), [this](const std::string& id) {
        m_document.edit(tr("Change the model"), [&](Scenario& scenario) {
            ItemModel& model = scenario.workloads[m_document.workload()].job.itemModel;
            if (const ItemModel* preset = id.empty() ? nullptr : findItemPreset(id, *m_document.catalog()))
                model = *preset;
            else if (!model.id.empty())
                model = customModelFrom(model);
        });
    });
}

void ModelRow::openConfig()
{
    if (const QString path = chooseModelConfig(this); !path.isEmpty())
        useModelConfig(m_document, path, this);
}

void ModelRow::typeShape()
{
    auto* dialog = new ShapeDialog(m_document.scenario().workloads[m_document.workload()].job.model, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { setLanguageModel(m_document, dialog->shape()); });
    dialog->open();
}

std::string sizeOfShape(const ModelShape& shape)
{
    const std::string all = formatCompact(shape.parameters) + " parameters";
    return shape.experts > 0 ? all + ", " + formatCompact(shape.activeParameters) + " active" : all;
}

QString chooseModelConfig(QWidget* parent)
{
    return QFileDialog::getOpenFileName(parent, QObject::tr("Open a model's config.json or GGUF file"), {},
                                        QObject::tr("Model files (*.json *.gguf)"));
}

bool isModelConfig(const QString& path)
{
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly))
        return false;
    if (isGgufFile(path.toStdString()))
        return true;
    const std::string text = decodeText(file.read(largestModelConfig).toStdString());
    const auto hasKey = [&](const std::string& key) { return text.find('"' + key + '"') != std::string::npos; };
    return !hasKey("workloads") && (hasKey("model_type") || hasKey("architectures") || hasKey("hidden_size") ||
                                    hasKey("n_layers") || hasKey("weight_map") || path.endsWith("config.json"));
}

void useModelConfig(Document& document, const QString& path, QWidget* parent)
{
    try {
        const std::string name = path.toStdString();
        const ModelShape shape = readModelFile(name);
        const size_t count = document.scenario().workloads.size();
        if (isLanguageModel(document.scenario().workloads[document.workload()].job.kind))
            return setLanguageModel(document, shape);
        if (count >= maxWorkloads)
            throw InputError(name, "", "select a workload that runs a language model first");
        document.edit(QObject::tr("Add a workload"), [&](Scenario& scenario) {
            scenario.workloads.emplace_back(newWorkload(Kind::LlmServing)).job.model = shape;
        });
        document.selectWorkload(count);
    } catch (const InputError& error) {
        showProblem(parent, QObject::tr("The model could not be read."), QString::fromUtf8(error.what()));
    }
}

} // namespace ridgepoint
