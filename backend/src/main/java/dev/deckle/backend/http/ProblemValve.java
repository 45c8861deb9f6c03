package dev.deckle.backend.http;

import java.io.IOException;
import org.apache.catalina.Context;
import org.apache.catalina.Pipeline;
import org.apache.catalina.Valve;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.core.StandardHost;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** Answers the requests that Tomcat itself turns away, such as one with a broken path, with a {@link Problem}. */
final class ProblemValve extends ErrorReportValve {
    /** Takes the place of the valve that writes Tomcat's HTML error pages. */
    static void install(Context context) {
        StandardHost host = (StandardHost) context.getParent();
        Pipeline pipeline = host.getPipeline();
        for (Valve valve : pipeline.getValves()) {
            if (valve instanceof ErrorReportValve) {
                pipeline.removeValve(valve);
            }
        }
        pipeline.addValve(new ProblemValve());
        host.setErrorReportValveClass(ProblemValve.class.getName());
    }

    @Override
    protected void report(Request request, Response response, @Nullable Throwable failure) {
        HttpStatus status = HttpStatus.resolve(response.getStatus());
        if (status == null || !status.isError() || response.getContentWritten() > 0 || !response.setErrorReported()) {
            return;
        }
        String detail = status == HttpStatus.BAD_REQUEST
                ? "the request is not well-formed HTTP; check its path and headers, and that they are not too long"
                : status.getReasonPhrase();
        try {
            Problem.of(status, detail).send(response);
            response.finishResponse();
        } catch (IOException | IllegalStateException e) {
            containerLog.debug("The client left before its answer", e);
        }
    }
}
