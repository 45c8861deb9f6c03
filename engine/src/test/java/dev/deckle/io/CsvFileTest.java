package dev.deckle.io;

import static dev.deckle.io.Samples.data;
import static dev.deckle.io.Samples.load;
import static dev.deckle.io.Samples.type;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.runtime.DeckleException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFileTest {
    private static final String CLEAN = "[{id:1,name:'Zoë',size:1234.5,ok:true},{id:2,name:'Bo',size:-0.25,ok:false}]";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name,size,ok~1,Zoë,1234.5,true~2,Bo,-0.25,false~",
                "\ufeffid,name,size,ok\r~1,Zoë,1234.5,TRUE\r~2,Bo,-0.25,False",
                "id,name,size,ok\r1,Zoë,1234.5,true\r2,Bo,-0.25,false\r",
                "id;name;size;ok~1;Zoë;1234,5;true~2;Bo;-0,25;false",
                "sep=;~id;name;size;ok~1;Zoë;1.234,5;true~2;Bo;-0,25;false",
                "id;name;size;ok~1;Zoë;1\u00a0234,5;true~2;Bo;\u22120,25;false",
                "id\tname\tsize\tok~1\tZoë\t1.2345e3\ttrue~2\tBo\t-.25\tfalse",
                "id|name|size|ok~1|Zoë|1234.5|true~2|Bo|-0.25|false",
                "id, name , size, ok~1, \"Zoë\", \"1,234.5\", true~2, Bo , -0.25, false",
                "\"id\",\"name\",\"size\",\"ok\"~\"1\",\"Zoë\",\"1234,5\",\"true\"~\"2\",\"Bo\",\"-0,25\",\"false\"",
                "~id,name,size,ok~~1,Zoë,1234.5,true~  ~,,,~2,Bo,-0.25,false~,,,~~",
                "id,name,size,ok,~1,Zoë,1234.5,true,~2,Bo,-0.25,false,",
                "id,name,size,ok~1,Zoë,1234.5,true,~2,Bo,-0.25,false,",
                "Sizes~id,name,size,ok~1,Zoë,1234.5,true~2,Bo,-0.25,false",
                "Sizes, 2024~id;name;size;ok~1;Zoë;1234,5;true~2;Bo;-0,25;false",
                "Sizes,,,~,,,~id,name,size,ok~1,Zoë,1234.5,true~2,Bo,-0.25,false",
                "From,lab~By,me~On,Monday~At,9~~id,name,size,ok~1,Zoë,1234.5,true~2,Bo,-0.25,false"
            })
    void loadsLikeACleanFile(String text) {
        Object value = load("t.csv", text).value();
        assertThat(data(value)).isEqualTo(CLEAN);
        assertThat(type(value)).isEqualTo("(2,){id:int64(2,) name:string(2,) size:float64(2,) ok:bool(2,)}");
    }

    @ParameterizedTest
    @ValueSource(chars = {'.', ','})
    void decimalsOfEveryLengthAreRoundedCorrectly(char mark) {
        SplittableRandom random = new SplittableRandom(1);
        List<String> cells =
                new ArrayList<>(List.of("-0.0", "0.1", "7.", "007.50", "99999999999999.", "0.0000000000001"));
        while (cells.size() < 5000) {
            long digits = random.nextLong() >> random.nextInt(64);
            cells.add(BigDecimal.valueOf(digits, random.nextInt(1, 18)).toPlainString());
        }
        String text = "x;y~" + String.join(";a~", cells).replace('.', mark) + ";a";
        assertThat(load("t.csv", text).records().tensor("x").toDoubleArray())
                .containsExactly(cells.stream().mapToDouble(Double::parseDouble).toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            zip~02134~10001                       | [{zip:'02134'},{zip:'10001'}]                     | "02134" on line 2 would lose digits
            id~9007199254740993~1                 | [{id:9007199254740993},{id:1}]                    |
            id~98765432109876543210~1             | [{id:'98765432109876543210'},{id:'1'}]            | would lose digits
            id,b~9007199254740993,x~,y            | [{id:'9007199254740993',b:'x'},{id:'',b:'y'}]     | would lose digits
            tel~+4915112345678                    | [{tel:'+4915112345678'}]                          | would lose digits
            a,b~1,x~,NA~N/A,                      | [{a:1.0,b:'x'},{a:'NaN',b:'NA'},{a:'NaN',b:''}]   | field 'a' has 2 null or missing
            a~-inf~NaN~1                          | [{a:'-Infinity'},{a:'NaN'},{a:1.0}]               |
            a;b~1,234;0,5                         | [{a:1.234,b:0.5}]                                 |
            a;b~1.234;0,5                         | [{a:1234,b:0.5}]                                  |
            a,b~1.234,"2,5"~1.5,"3,5"             | [{a:1.234,b:2.5},{a:1.5,b:3.5}]                   |
            n/a,2~4,5                             | [['NaN',2.0],[4.0,5.0]]                           | no column names
            dose,'0.5,'2~4,5,6                    | [{dose:4,0.5:5,2:6}]                              |
            id,1,2~4,5,6                          | [{id:4,1:5,2:6}]                                  |
            a,b~1.234,x                           | [{a:1.234,b:'x'}]                                 |
            a,b~"x, ~y",1                         | [{a:'x, \\ny',b:1}]                               |
            v~'1.0~1.1~1.2.3                      | [{v:'1.0'},{v:'1.1'},{v:'1.2.3'}]                 |
            seat~1~2~3a~4b                        | [{seat:'1'},{seat:'2'},{seat:'3a'},{seat:'4b'}]   | "3a" on line 4 is not a number
            w~12 kg~3 kg                          | [{w:'12 kg'},{w:'3 kg'}]                          | has a unit
            day,ip~2024-01-31,192.168.100.200     | [{day:'2024-01-31',ip:'192.168.100.200'}]         |
            ,a~0,x                                | [{column_1:0,a:'x'}]                              |
            land,2019,2020~x,1,2                  | [{land:'x',2019:1,2020:2}]                        |
            a~x~""~y                              | [{a:'x'},{a:''},{a:'y'}]                          | field 'a' has 1
            a,b                                   | []                                                |
            1,2~3,4.5                             | [[1.0,2.0],[3.0,4.5]]                             | dense tensor
            Title~a,b~1,2                         | [{a:1,b:2}]                                       | above line 2
            """)
    void keepsEveryValueAndSaysWhatItDid(String text, String expected, String notice) {
        Loaded loaded = load("t.csv", text);
        assertThat(data(loaded.value())).isEqualTo(expected);
        if (notice == null) {
            assertThat(loaded.notices()).isEmpty();
        } else {
            assertThat(String.join("\n", loaded.notices())).contains(notice);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,b~x,1.5~y,about 2~z,3.5   | 3 | field 'b': "about 2" is not a number
            a,b~"x~x",1~~y,#DIV/0!~z,3  | 5 | field 'b': "#DIV/0!" is not a number
            a;b~x;1.234~y;2             | 2 | field 'b': "1.234" could have 3 decimals
            a,b~x,"1,234"               | 2 | field 'b': "1,234" could have 3 decimals
            a;b~x;1.5~y;2,5~z;3.5       | 3 | field 'b': "2,5" has another decimal mark
            a,b~1,2~3,4,5~6,7           | 3 | has 3 fields, but line 1 has 2
            a,b,c~1,2,3~4,5~6,7,8       | 3 | field 'c' is the first that it lacks
            a,b~1,"x~2,y                | 2 | field 2 has a quote that is not closed
            a,a~1,2                     | 1 | two columns are named 'a'
            oops,2,3~4,5,6              | 1 | numbers where the column names should be
            ,2.5,3~4,5,6                | 1 | numbers where the column names should be
            x,1.5~y,2.5                 | 1 | numbers where the column names should be
            x~1,5~2,5                   | 2 | one column with decimal commas
            a,b~r,x,y~s,x,y             | 1 | 2 names, but the table has 3 columns
            G,,H,~a,b,c,d~1,2,3,4       | 1 | 2 names, but the table has 4 columns
            a,b~x,1~y,2~Total,3         | 4 | looks like totals
            """)
    void refusesWithTheLineAndField(String text, int line, String cause) {
        assertThatThrownBy(() -> load("t.csv", text))
                .isInstanceOfSatisfying(
                        DeckleException.class,
                        e -> assertThat(e.position().line()).isEqualTo(line))
                .hasMessageStartingWith("t.csv, line " + line)
                .hasMessageContaining(cause);
    }

    @Test
    void takesUnicodeOnly() {
        assertThat(data(DataFiles.read("t.TSV", "\ufeffa\tb\né\t1".getBytes(UTF_16LE))
                        .value()))
                .isEqualTo("[{a:'é',b:1}]");
        assertThatThrownBy(() -> DataFiles.read("t.csv", "a,b\nélan,1".getBytes(ISO_8859_1)))
                .hasMessageContaining("save it as UTF-8");
    }

    @Test
    void aLateCellDecidesTheWholeColumn() {
        String text = "a~" + "7~".repeat(5000);
        assertThat(type(load("t.csv", text + "0.5").value())).contains("float64(5001,)");
        assertThat(type(load("t.csv", text + "007").value())).contains("string(5001,)");
        assertThat(data(load("t.csv", "a;b;c~1.234;NA;9007199254740993~0,5;true;0,5")
                        .value()))
                .isEqualTo("[{a:1234.0,b:false,c:'9007199254740993'},{a:0.5,b:true,c:'0,5'}]");
    }
}
