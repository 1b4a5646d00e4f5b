dependencies {
    // Versions
    implementation(libs.kafka)
}
