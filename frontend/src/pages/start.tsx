import { mount } from "../ui/mount";

mount(<h1 class="page">Deckle</h1>);
