package dev.deckle.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.json.JsonMapper;

/** The judge of the conformance cases fails what is wrong. */
class CasesTest {
    private static final JsonMapper TERSE = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
            .build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {expect: 1.0}                            | {value: 1.00001}                                | true
            {expect: 1.0}                            | {value: 1.0001}                                 | false
            {expect: 1.0, rtol: 1e-12}               | {value: 1.00001}                                | false
            {expect: {dtype: 'float64', data: [1.0]}} | {value: {dtype: 'float64', data: [1.00001]}}   | false
            {expect: 9007199254740993}               | {value: 9007199254740992}                       | false
            {expect: 1}                              | {value: true}                                   | false
            {expect: null}                           | {error: 'ValueError', detail: 'no', line: 1}    | false
            {expect: [1]}                            | {value: [1, 2]}                                 | false
            {expect: {a: 1}}                         | {value: {a: 1, b: 2}}                           | true
            {expect: {a: null}}                      | {value: {}}                                     | false
            {expect: {items: {a: 1}}}                | {value: {items: {a: 1, b: 2}}}                  | false
            {raises: true}                           | {error: 'ValueError', detail: 'no', line: 1}    | true
            {raises: true}                           | {error: 'ValueError', detail: 'no'}             | false
            {raises: true}                           | {error: 'NotSupported', detail: 'no', line: 1}  | false
            {raises: true}                           | {value: 1}                                      | false
            """)
    void judges(String testCase, String answer, boolean passes) {
        assertThat(Cases.failure(TERSE.readTree(testCase), TERSE.readTree(answer))
                        .isEmpty())
                .isEqualTo(passes);
    }
}
