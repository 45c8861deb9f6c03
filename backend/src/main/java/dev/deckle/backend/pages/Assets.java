package dev.deckle.backend.pages;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.io.Resource;
import org.springframework.core.io.ResourceLoader;
import org.springframework.http.CacheControl;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.resource.EncodedResourceResolver;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/**
 * Serves the frontend's bundle: from the jar, or from the folder that {@code deckle.assets} names, where it may be
 * rebuilt while the server runs. A file's name holds a hash of its content, so browsers keep it for good.
 */
@Component
class Assets implements WebMvcConfigurer {
    private static final String SHELL = "shell";

    /** The files that a page loads. */
    record Bundle(List<String> scripts, List<String> styles, List<String> fonts) {}

    private final String location;
    private final Resource manifest;

    Assets(@Value("${deckle.assets:classpath:/assets/}") String location, ResourceLoader loader) {
        this.location = location;
        this.manifest = loader.getResource(location + "manifest.json");
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/assets/**")
                .addResourceLocations(location)
                .setCacheControl(CacheControl.maxAge(Duration.ofDays(365)).immutable())
                .resourceChain(false)
                .addResolver(new EncodedResourceResolver());
    }

    /** The shell's files, then those of the entry point {@code frontend/src/pages/<entry>}. */
    Bundle of(String entry) {
        Map<String, Bundle> bundles = readManifest();
        List<Bundle> parts = Stream.of(SHELL, entry)
                .map(name -> Objects.requireNonNull(bundles.get(name), () -> "the frontend has no page " + name))
                .toList();
        return new Bundle(all(parts, Bundle::scripts), all(parts, Bundle::styles), all(parts, Bundle::fonts));
    }

    private static List<String> all(List<Bundle> parts, Function<Bundle, List<String>> files) {
        return parts.stream().map(files).flatMap(List::stream).distinct().toList();
    }

    private Map<String, Bundle> readManifest() {
        try (InputStream in = manifest.getInputStream()) {
            return JsonMapper.shared().readValue(in, new TypeReference<>() {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
