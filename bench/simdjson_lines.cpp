// The peer of `arcread parse`: simdjson parses each line of a file, and nothing is done with the result.
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

#include <simdjson.h>

int main(int argc, char **argv) {
    std::vector<char> chunk(128 << 10); // as much as arcread reads at a time
    std::ifstream file;
    file.rdbuf()->pubsetbuf(chunk.data(), static_cast<std::streamsize>(chunk.size()));
    file.open(argc == 2 ? argv[1] : "", std::ios::binary);
    if (!file) {
        std::fputs("usage: bench_simdjson RECORDING.jsonl\n", stderr);
        return 2;
    }
    simdjson::dom::parser parser;
    for (std::string line; std::getline(file, line);) {
        line.reserve(line.size() + simdjson::SIMDJSON_PADDING); // spares simdjson a copy
        simdjson::error_code error = parser.parse(line).error();
        if (error != simdjson::SUCCESS && error != simdjson::EMPTY) {
            std::fprintf(stderr, "%s: %s\n", argv[1], simdjson::error_message(error));
            return 2;
        }
    }
    return 0;
}
