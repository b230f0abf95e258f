module com.example.outside {
    requires io.winnow;
}
