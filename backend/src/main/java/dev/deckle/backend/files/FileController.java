package dev.deckle.backend.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.springframework.http.HttpStatus.NOT_FOUND;
import static org.springframework.http.HttpStatus.NO_CONTENT;

import dev.deckle.backend.compute.LimitOptions;
import dev.deckle.backend.compute.Runner;
import dev.deckle.backend.http.Bodies;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.io.DataFiles;
import dev.deckle.io.FileSource;
import dev.deckle.io.Loaded;
import dev.deckle.json.ValueWriter;
import dev.deckle.runtime.RandomState;
import dev.deckle.structured.TypeSpec;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Adds, lists, gives back and deletes data files. openapi.yaml describes these routes. */
@Hidden
@RestController
@RequestMapping("/api/v1/files")
class FileController {
    private record Upload(Loaded loaded, String description) {}

    private final FileStore store;
    private final Runner runner;
    private final LimitOptions limits;

    FileController(FileStore store, Runner runner, LimitOptions limits) {
        this.store = store;
        this.runner = runner;
        this.limits = limits;
    }

    /** The file is read before it is stored, so one that is refused replaces nothing. */
    @PutMapping("/{name}")
    ResponseEntity<byte[]> put(Owner owner, @PathVariable String name, HttpServletRequest request) throws IOException {
        FileNames.check(name);
        DataFiles.checkFormat(name);
        byte[] content = Bodies.read(request, limits.file());
        limits.checkStorage(store.bytesBeside(owner, name) + content.length, "files", "delete a file");
        Upload upload = runner.run(owner, RandomState.unseeded(), () -> read(name, content));
        store.put(owner, name, content, upload.description, upload.loaded);
        return Bodies.json(upload.description.getBytes(UTF_8));
    }

    private Upload read(String name, byte[] content) {
        Loaded loaded = DataFiles.read(name, content);
        byte[] description = ValueWriter.write(limits.result().toBytes(), out -> {
            out.json().writeStartObject();
            out.member("name", name);
            out.member("size", content.length);
            out.member("spec", TypeSpec.of(loaded.value()));
            out.member("notices", loaded.notices());
            out.json().writeEndObject();
        });
        return new Upload(loaded, new String(description, UTF_8));
    }

    @GetMapping
    ResponseEntity<byte[]> list(Owner owner) {
        return Bodies.json(ValueWriter.write(Long.MAX_VALUE, out -> {
            out.json().writeStartObject().writeArrayPropertyStart("files");
            store.descriptions(owner).forEach(out.json()::writeRawValue);
            out.json().writeEndArray();
            out.member("examples", FileSource.examples().names());
            out.json().writeEndObject();
        }));
    }

    @GetMapping("/{name}")
    ResponseEntity<byte[]> download(Owner owner, @PathVariable String name) {
        FileNames.check(name);
        byte[] content = store.download(owner, name).orElseThrow(() -> missing(name));
        return Bodies.file(name, MediaType.APPLICATION_OCTET_STREAM_VALUE, content);
    }

    @DeleteMapping("/{name}")
    @ResponseStatus(NO_CONTENT)
    void delete(Owner owner, @PathVariable String name) {
        FileNames.check(name);
        if (!store.delete(owner, name)) {
            throw missing(name);
        }
    }

    private static Refusal missing(String name) {
        return new Refusal(NOT_FOUND, "you have no file '%s'; GET /api/v1/files lists those you have", name);
    }
}
