package dev.deckle.distributions.scalar;

import dev.deckle.distributions.Parameter;
import dev.deckle.tensor.Buffer;

/** The parameters of one member of a batch, as doubles. */
public final class Values {
    private final Parameter[] parameters;

    /** For each parameter, its value in every member or one for all. */
    private final Buffer[] columns;

    private final int member;

    Values(Parameter[] parameters, Buffer[] columns, int member) {
        this.parameters = parameters;
        this.columns = columns;
        this.member = member;
    }

    public boolean has(Parameter parameter) {
        return indexOf(parameter) >= 0;
    }

    public double get(Parameter parameter) {
        Buffer column = columns[indexOf(parameter)];
        return column.getDouble(column.size() == 1 ? 0 : member);
    }

    Values ofMember(int index) {
        return new Values(parameters, columns, index);
    }

    Values with(Parameter parameter, double number) {
        Buffer[] changed = columns.clone();
        changed[indexOf(parameter)] = Buffer.wrap(new double[] {number});
        return new Values(parameters, changed, member);
    }

    /** There are seldom more than three, and the JIT makes a loop over so few cost several times as much. */
    private int indexOf(Parameter parameter) {
        if (parameters[0].equals(parameter)) {
            return 0;
        }
        int index = parameters.length - 1;
        if (parameters[index].equals(parameter)) {
            return index;
        }
        while (index >= 0 && !parameters[index].equals(parameter)) {
            index--;
        }
        return index;
    }
}
