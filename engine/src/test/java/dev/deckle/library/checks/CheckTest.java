package dev.deckle.library.checks;

import static dev.deckle.interpreter.value.None.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
    private static Object check(String value, String expected) {
        String code = """
                C, R, S = tf.constant, tf.ragged.constant, StructuredTensor.from_pyval
                chain = lambda s: tfb.Chain([tfb.Exp(), tfb.Scale(s)])
                bent = lambda s: tfd.TransformedDistribution(tfd.Normal(0., 1.), chain(s))
                joint = lambda s: tfd.JointDistributionSequential([tfd.Normal(0., 1.), lambda m: tfd.Normal(s * m, 1.)])
                dk.check(%s, %s)""";
        return Evaluation.run(
                Limits.personal(),
                RandomState.seeded(0),
                () -> new Interpreter(Library.standard()).run("cell", code.formatted(value, expected)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            C([0.1, 0.2])                | [0.1, 0.2]
            C([1., 2.])                  | [1, 2]
            0.1 + 0.2                    | 0.3
            3                            | C(3)
            C([np.nan, np.inf])          | C([np.nan, np.inf])
            np.array([1, 2])             | C([1, 2])
            R([[1], [], [2, 3]])         | [[1], [], [2, 3]]
            R([[1], [2]])                | [[1], [2]]
            tf.zeros([0, 3])             | []
            C(['a', 'b'])                | ['a', 'b']
            tf.Variable([1.])            | C([1.])
            (C([1]), {'a': None})        | [C([1]), {'a': None}]
            C([[1, 2]]).shape            | [1, 2]
            10**30                       | 10**30
            C([1.05])                    | [1.], rtol=0.1
            S([{'a': 1, 'b': [2]}])      | S([{'b': [2], 'a': 1}])
            tfd.Normal([0., 1.], 2.)     | tfd.Normal([0., 1.], [2., 2.], name='other')
            0.                           | 0., rtol=np.inf
            tfd.Deterministic(1.00001, name='a') | tfd.Deterministic(1.)
            tfd.Categorical([1e3, -np.inf]) | tfd.Categorical([0., -np.inf])
            tfd.Bernoulli(logits=0.)     | tfd.Bernoulli(probs=0.5)
            tfd.Categorical([1., 2.])    | tfd.Categorical([0., 1.])
            [chain(2.), bent(2.), joint(2.)] | [chain(2.), bent(2.), joint(2.)]
            tf.data.Dataset.range(3)     | tf.data.Dataset.range(5).take(3)
            """)
    void passesWhatIsTheSame(String value, String expected) {
        assertThat(check(value, expected)).isEqualTo(NONE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            None                        | C([1])                      | NO_VALUE       | None
            [1, 2]                      | C([1, 2])                   | TYPE           | list
            'a'                         | 1                           | TYPE           | str
            C([1, 2])                   | C([1., 2.])                 | ONLY_DTYPE     | got int32, expected float32
            C([True])                   | [1]                         | DTYPE          | bool
            C([[1, 2]])                 | C([1, 2])                   | ONLY_RANK      | got rank 2, expected 1
            C(1)                        | [1, 1]                      | RANK           | rank 0
            C([1, 2, 3])                | [1, 2]                      | SHAPE          | 3
            tf.zeros([2, 3])            | tf.ones([2, 2])             | SHAPE          | (2, 3)
            C([[1, 2, 3], [4, 5, 6]])   | C([[1, 4], [2, 5], [3, 6]]) | TRANSPOSED     | (3, 2)
            R([[1, 2], [3]])            | R([[1], [2, 3]])            | ONLY_PARTITION | row 0 has the length 2, expected 1
            R([[1], [2]])               | R([[1], [2], []])           | ONLY_PARTITION | got 2 rows, expected 3
            R([[[1], [2, 9]]])          | [[[1], [2]]]                | PARTITION      | row [0, 1]
            C([[1], [2]])               | R([[1], [2]])               | NOT_RAGGED     | None
            R([[[1]]], ragged_rank=1)   | R([[[1]]])                  | RAGGED_RANK    | got 1, expected 2
            R([[1], [2, 7]])            | R([[1], [2, 3]])            | VALUES         | element [1, 1]: got 7, expected 3
            C([2**53 + 1], tf.int64)    | [2**53]                     | VALUES         | 9007199254740993
            C([3, 1, 2])                | [1, 2, 3]                   | ORDER          | element [0]
            C([-1., 2.])                | [1., -2.]                   | SIGN           | element [0]
            C([2., 4., 8.])             | [1., 2., 4.]                | FACTOR         | element [0]
            C([2, 3, 5])                | [1, 2, 4]                   | OFFSET         | element [0]
            C([np.nan])                 | [0.]                        | NOT_FINITE     | nan
            1.001                       | 1.                          | IMPRECISE      | 1.001
            S([{'a': 1}])               | S([{'a': 1, 'b': 2}])       | MISSING_FIELD  | 'b'
            {'a': 1, 'b': 2}            | {'a': 1}                    | EXTRA_FIELD    | 'b'
            S([{'a': {'b': [1, 5]}}])   | S([{'a': {'b': [1, 2]}}])   | VALUES         | field 'a', field 'b', element [0, 1]
            S([{}, {}])                 | S([{}])                     | ONLY_SHAPE     | own shape
            tf.data.Dataset.range(2).repeat() | tf.data.Dataset.range(2) | LENGTH      | more than the 2
            tf.TensorSpec([2])          | tf.TensorSpec([None])       | SPEC           | None
            chain(1.)                   | chain(2.)                   | VALUES         | parameter 'scale'
            bent(1.)                    | bent(2.)                    | PARAMETERS     | probabilities
            joint(1.)                   | joint(2.)                   | PARAMETERS     | item 1, parameter loc
            tfd.Laplace(0., 1.)         | tfd.Normal(0., 1.)          | FAMILY         | Laplace
            tfd.Normal(0., 1.)          | tfd.Normal([0., 0.], 1.)    | BATCH_SHAPE    | batch [2]
            tfd.Normal(0., 2.)          | tfd.Normal(0., 1.)          | PARAMETERS     | parameter scale
            C(0.1)                      | 0.1, rtol=0, atol=0         | IMPRECISE      | got 0.10000000149
            tfd.Bernoulli(-20.)         | tfd.Bernoulli(-30.)         | PARAMETERS     | parameter logits
            tfd.Categorical([0., -20.]) | tfd.Categorical([0., -30.]) | PARAMETERS     | parameter logits, element [1]
            tfd.Bernoulli(0.5)          | tfd.Bernoulli(probs=0.5)    | PARAMETERS     | probabilities
            tfd.Normal([0., 0.], 1.)    | tfd.MultivariateNormalDiag([0., 0.]) | SWAPPED_SHAPES | batch [2] and event []
            tfd.Normal(tf.zeros([3, 2]), 1.) | tfd.MultivariateNormalDiag(tf.zeros([3, 2])) | EVENT_AS_BATCH | event [2]
            """)
    void saysHowTheyDiffer(String value, String expected, Mistake mistake, String particulars) {
        assertThatThrownBy(() -> check(value, expected))
                .isInstanceOfSatisfying(
                        Mismatch.class, found -> assertThat(found.mistake()).isEqualTo(mistake))
                .hasMessageStartingWith(mistake.phrase())
                .hasMessageContaining(particulars);
    }
}
