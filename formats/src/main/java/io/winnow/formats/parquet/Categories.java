package io.winnow.formats.parquet;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.io.api.Binary;

/** The dictionary of a categorical column. Parquet keeps the order of its categories, and those that no row has, only in its dictionary pages. */
final class Categories {
    private final VariableWidthFieldVector values;
    private final Map<Binary, Integer> indices = new HashMap<>();

    Categories(VariableWidthFieldVector values) {
        this.values = values;
    }

    void addAll(DictionaryPage page, ColumnDescriptor column) throws IOException {
        Dictionary dictionary = page.getEncoding().initDictionary(column, page);
        for (int id = 0; id <= dictionary.getMaxId(); id++) {
            indexOf(dictionary.decodeToBinary(id));
        }
    }

    /** A value that is new is added. */
    int indexOf(Binary value) {
        Integer known = indices.get(value);
        if (known != null) {
            return known;
        }
        int index = indices.size();
        indices.put(value.copy(), index);
        values.setSafe(index, value.getBytes());
        values.setValueCount(index + 1);
        return index;
    }
}
