package dev.deckle.backend.notebooks;

import static dev.deckle.backend.TestServer.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransferTest {
    private final TestServer server = TestServer.shared();

    @Test
    void anExportImportsWithTheSameDraws() {
        Client notebook = Client.create(server, "tfd.Normal(0., 1.).sample(2)");
        server.send("PATCH", notebook.path(""), json("{title: 'a/\"é\"'}"));
        Reply file = notebook.get("/export.ipynb");

        Reply imported = server.send(
                "POST",
                "notebooks/import?title=Back",
                file.bytes(),
                "Content-Type",
                "application/x-www-form-urlencoded");

        assertThat(file.headers().firstValue("Content-Disposition").orElseThrow())
                .contains("a__%C3%A9_.ipynb");
        assertThat(imported.at("/title").asString()).isEqualTo("Back");
        assertThat(new Client(server, imported.at("/id").asString())
                        .post("/run")
                        .at("/cells/0/value/data"))
                .hasSize(2)
                .isEqualTo(notebook.post("/run").at("/cells/0/value/data"));
        assertThat(notebook.get("/export.py").text()).contains("tfd = tfp.distributions");
        assertThat(server.post("notebooks/import", "{}").status()).isEqualTo(422);
        assertThat(server.post("notebooks/import", "{").text()).contains("not a Jupyter notebook", "line 1");
    }

    @Test
    void anExportCarriesItsOutputsAndTheDataThatItLoads() throws IOException {
        server.put("files/carried.json", "[[1], [2, 3]]".getBytes(UTF_8));
        server.put("files/computed.json", "[5]".getBytes(UTF_8));
        server.put("files/private.json", "[4]".getBytes(UTF_8));
        String prints = "print('hi')\n1 + 1";
        String fails = "dk.load('computed' + '.json') / None  # dk.load('private.json')";
        Client notebook = Client.create(server, prints, fails, "while True: pass", "dk.load('carried.json')");
        // Run beforehand, as in an editor, so that a slow machine does not run out of patience.
        notebook.post("/stream", Map.of("cells", Client.cells(prints, fails)));

        Reply file = notebook.get("/export.ipynb");

        assertThat(file.at("/cells/1/outputs/0/text")).isEqualTo(json("['hi\\n']"));
        assertThat(file.at("/cells/1/outputs/1/data")).isEqualTo(json("{'text/plain': ['2']}"));
        assertThat(file.at("/cells/2/outputs")).isEmpty();
        List<MatchResult> packed = Pattern.compile("FILES\\['(.*?)'] = ..([\\w+/=]+)")
                .matcher(file.text())
                .results()
                .toList();
        assertThat(packed).extracting(found -> found.group(1)).containsExactly("carried.json", "computed.json");
        byte[] gzipped = Base64.getDecoder().decode(packed.get(0).group(2));
        assertThat(json(new String(new GZIPInputStream(new ByteArrayInputStream(gzipped)).readAllBytes(), UTF_8)))
                .isEqualTo(server.eval("dk.load('carried.json')").at("/value"));
        List.of("carried", "computed", "private").forEach(name -> server.delete("files/" + name + ".json"));
    }

    @Test
    void theApiDocumentSaysWhatKindOfFileComesBack() {
        var paths = server.get("openapi").at("/paths");

        assertThat(paths.properties())
                .filteredOn(path -> path.getKey().endsWith("/export.py"))
                .singleElement()
                .satisfies(path -> assertThat(
                                path.getValue().at("/get/responses/200/content").propertyNames())
                        .containsExactly("text/x-python"));
    }

    @Test
    void savesAValueAsAFileThatLoadsAgain() {
        Client notebook = Client.create(server, "rt = tf.ragged.constant([[1, 2], [3]])\nrt * 2", "rt = 0");

        server.put("files/saved.arrow", notebook.get("/cells/a/value.arrow").bytes());

        assertThat(server.eval("dk.load('saved.arrow')").at("/value/data")).isEqualTo(json("[[2, 4], [6]]"));
        assertThat(notebook.get("/cells/a/value.json?name=rt").at("")).isEqualTo(json("[[1, 2], [3]]"));
        assertThat(notebook.get("/cells/a/value.csv").status()).isEqualTo(422);
        assertThat(notebook.get("/cells/b/value.json").status()).isEqualTo(404);
        server.delete("files/saved.arrow");
    }

    @Test
    void runsAFileFromTheCommandLine(@TempDir Path folder) throws IOException {
        Client notebook =
                Client.create(server, "n = 1 #@param\nprint('n', n)", "x = 6 // n", "x + int(dk.load('near.json')[0])");
        String file = Files.write(
                        folder.resolve("n.ipynb"), notebook.get("/export.ipynb").bytes())
                .toString();
        Files.writeString(folder.resolve("near.json"), "[10]");

        assertThat(command(file, "n=2")).isEqualTo("n 2\n13\nexit 0");
        assertThat(command(file, "n=0"))
                .contains("cell 2, line 1: ZeroDivisionError", "waits for cell 2")
                .endsWith("exit 1");
        assertThat(command(file, "m=0")).contains("no #@param named 'm'").endsWith("exit 2");
        assertThat(command(file + "x")).contains("no such file").endsWith("exit 2");
        assertThat(command()).startsWith("usage").endsWith("exit 2");
    }

    private static String command(String... arguments) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(text, true, UTF_8);
        int status = RunCommand.run(List.of(arguments), out, out);
        return text.toString(UTF_8).replace("\r", "") + "exit " + status;
    }
}
