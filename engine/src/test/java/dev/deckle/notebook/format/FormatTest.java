package dev.deckle.notebook.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.library.Library;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class FormatTest {
    private static final String SAVED = """
            {"nbformat": 4, "nbformat_minor": 0, "metadata": {"colab": {"name": "x.ipynb"}, "widgets": {}}, "cells": [
              {"cell_type": "markdown", "metadata": {"id": "top"}, "source": ["# Rain\\r\\n", "![](attachment:a.png)"],
               "attachments": {"a.png": {"image/png": "AAAA"}}},
              {"cell_type": "code", "id": "top", "source": "x = 1", "execution_count": 3,
               "metadata": {"nbgrader": {"points": 2}, "tags": ["a", "a"]},
               "outputs": [{"output_type": "display_data", "data": {"application/json": NaN}}]},
              {"cell_type": "raw", "source": []}]}""";

    private static Notebook code(String... sources) {
        return Notebook.of(
                "T",
                5,
                Arrays.stream(sources)
                        .map(source -> Cell.code(Cell.newId(), source))
                        .toList());
    }

    private static String prelude(Notebook notebook) {
        return Prelude.of(notebook, Map.of()).stream().map(Cell::source).collect(Collectors.joining("\n"));
    }

    private static Notebook imported(String text) {
        return Ipynb.imported(text.getBytes(UTF_8));
    }

    @Test
    void importsACellForEachOfTheFiles() {
        Notebook notebook = imported(SAVED);

        assertThat(notebook.title()).isEqualTo("Rain");
        assertThat(notebook.cells()).extracting(Cell::id).containsExactly("top", "cell-2", "cell-3");
        assertThat(notebook.cells())
                .extracting(Cell::source)
                .containsExactly("# Rain\n![](attachment:a.png)", "x = 1", "");
        assertThat(imported("\uFEFF" + SAVED.replace("\n", "\r\n"))).isEqualTo(notebook);
    }

    @Test
    void saysWhyAFileIsNoNotebook() {
        assertThatThrownBy(() -> imported("{\"nbformat\": 3, \"worksheets\": []}"))
                .hasMessageContaining("nbformat 3");
        assertThatThrownBy(() -> imported("[1]")).hasMessageContaining("no list of \"cells\"");
        assertThatThrownBy(() -> imported(SAVED.substring(0, 200))).hasMessageContaining("line 2");
        assertThatThrownBy(() -> imported(SAVED.replace("\"x = 1\"", "[1]"))).hasMessageContaining("cell 2");
        assertThatThrownBy(() -> imported(SAVED.replace("\"raw\"", "\"sql\""))).hasMessageContaining("cell 3", "sql");
        assertThatThrownBy(() -> imported(SAVED.replace("NaN", "[" + "0,".repeat(1_000_000) + "0]")))
                .hasMessageContaining("clear its outputs");
    }

    @Test
    void whatIsStoredComesBackTheSame() {
        for (Notebook notebook : List.of(imported(SAVED), code("'\r\n\0 \uD83D \uD83D\uDE00 é'\n\n", ""))) {
            assertThat(Ipynb.read(IpynbWriter.stored(notebook).getBytes(UTF_8))).isEqualTo(notebook);
        }
    }

    @Test
    void exportsWhatJupytersSchemaAsksFor() {
        JsonNode file =
                JsonMapper.shared().readTree(IpynbWriter.exported(imported(SAVED), new Results(Map.of(), Map.of())));

        assertThat(file.at("/nbformat_minor").asInt()).isEqualTo(5);
        assertThat(file.at("/metadata/kernelspec/name").asString()).isEqualTo("python3");
        assertThat(file.at("/cells/0/source")).hasSize(2);
        assertThat(file.at("/cells/0/attachments/a.png")).hasSize(1);
        assertThat(file.at("/cells/1").propertyNames())
                .containsExactlyInAnyOrder("cell_type", "id", "source", "metadata", "outputs", "execution_count");
        assertThat(file.at("/cells/1/metadata")).hasToString("{\"nbgrader\":{\"points\":2}}");
        assertThat(file.at("/cells/2/cell_type").asString()).isEqualTo("raw");
    }

    @Test
    void importsOnlyWhatIsUsedBeforeItIsDefined() {
        Notebook notebook = code(
                "import tensorflow as tf\n# np is not used\ntf.math.exp('dk')",
                "tfd = tfp.distributions\nprint(f'{math.pi}')",
                "import math\nfrom tensorflow.experimental import RowPartition");

        assertThat(prelude(notebook)).isEqualTo("import math\nimport tensorflow_probability as tfp");
    }

    @Test
    void structuredTensorsBringTheirOps() {
        assertThat(prelude(code("import tensorflow as tf\ntf.experimental.StructuredTensor")))
                .contains("import structured_array_ops");
    }

    @Test
    void definesEveryNameThatTheLibraryPredefines() {
        assertThat(Library.standard().predefined())
                .allSatisfy((name, entry) -> assertThat(prelude(code(name)).isEmpty())
                        .as(name)
                        .isEqualTo(entry.isPython() && !name.equals("math")));
    }

    @Test
    void definesEachNameOfDkThatIsUsed() {
        assertThat(Library.standard().entries())
                .filteredOn(entry -> entry.name().matches("dk\\.\\w+"))
                .isNotEmpty()
                .allSatisfy(entry -> assertThat(prelude(code(entry.name())))
                        .containsPattern("(def|class) " + entry.simpleName() + "\\(")
                        .endsWith("import deckle as dk"));
        assertThat(prelude(code("from deckle import load  # not group_by")))
                .contains("def load(", "def _decode(")
                .doesNotContain("group_by", "as dk");
    }

    @Test
    void importDropsWhatExportAddedUnlessItWasChanged() {
        Notebook notebook = code("tf.size(dk.load('a.csv'))");
        String file = new String(IpynbWriter.exported(notebook, new Results(Map.of(), Map.of("a.csv", "AAAA"))), UTF_8);

        assertThat(file).contains("FILES['a.csv'] = \\\"AAAA");
        assertThat(imported(file).cells()).isEqualTo(notebook.cells());
        assertThat(imported(file).seed()).isEqualTo(5);
        assertThat(imported(file.replace("\\n", "\\r\\n")).cells()).isEqualTo(notebook.cells());
        assertThat(imported(file.replace("\"import tensorflow as tf", "\"import os, tensorflow as tf"))
                        .cells())
                .extracting(Cell::id)
                .containsExactly("imports", notebook.cells().get(0).id());
    }

    @Test
    void findsTheFilesThatCodeNamesAndNoOthers() {
        Notebook notebook = code("dk.load('a.csv'); dk.load( name=\"b c.json\" )\n# dk.load('secret.csv')", "'c.csv'");

        assertThat(PackedFiles.namedIn(notebook)).containsExactly("a.csv", "b c.json");
    }

    @Test
    void aScriptIsPlainPython() {
        Notebook notebook = code("!pip install (x\nif np.pi:\n    %time f()\ny = (5\n  % 2)\n'''\n%kept\n'''");

        assertThat(Script.of(notebook, Map.of())).isEqualTo("""
                # T

                # %%
                import numpy as np

                # %%
                # !pip install (x
                if np.pi:
                    pass  # %time f()
                y = (5
                  % 2)
                '''
                %kept
                '''
                """);
        assertThat(Script.of(code("%%bash\nls -l", "%%time\nfrom __future__ import division\nx = 1"), Map.of()))
                .endsWith("# %%bash\n# ls -l\n\n# %%\n# %%time\n# from __future__ import division\nx = 1\n");
        assertThat(Script.of(imported(SAVED), Map.of())).contains("# %% [markdown]\n# # Rain\n");
    }
}
