package dev.deckle.backend.notebooks;

import dev.deckle.backend.compute.LimitOptions;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Owners;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Refuses to add to the notebooks of someone who has used up their storage. Running and deleting still work. */
@ClassroomOnly
@Component
class NotebookQuota implements HandlerInterceptor, WebMvcConfigurer {
    /** What a version's rows and index entries take, so that empty notebooks count too. */
    private static final int ROW_BYTES = 512;

    private final JdbcClient database;
    private final Owners owners;
    private final LimitOptions limits;

    NotebookQuota(JdbcClient database, Owners owners, LimitOptions limits) {
        this.database = database;
        this.owners = owners;
        this.limits = limits;
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this)
                .addPathPatterns(Stream.of("", "/*", "/*/duplicate", "/*/cells/*", "/*/versions/*/restore")
                        .map(path -> "/api/v1/notebooks" + path)
                        .toList());
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (Set.of("POST", "PUT", "PATCH").contains(request.getMethod())) {
            long used = database.sql("""
                            select coalesce(sum(octet_length(v.content) + ?), 0)
                            from notebook n join notebook_version v on v.notebook_id = n.id where n.owner = ?""")
                    .params(ROW_BYTES, owners.of(request).id())
                    .query(Long.class)
                    .single();
            limits.checkStorage(used, "notebooks and their history", "delete a notebook, and empty it from the trash");
        }
        return true;
    }
}
